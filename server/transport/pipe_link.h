#pragma once

#include <memory>

#include "server/transport/link.h"
#include "server/transport/pipe.h"

namespace headrace {

// Makes a link of the pipe, and calls OnOpen before it returns. Flush writes on the caller's thread
// what fits at once. A thread of the link's own writes the rest, reads, and closes the link once
// nothing has come for `silence`.
void OpenPipeLink(std::unique_ptr<Pipe> pipe, std::chrono::milliseconds silence,
                  std::unique_ptr<LinkListener> listener);

}  // namespace headrace
