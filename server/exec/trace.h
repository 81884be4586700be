#pragma once

#include <memory>
#include <string>

#include "server/exec/observer.h"

namespace headrace {

// Notes when each node ran and the shapes that it produced. Past a bound, which only long loops
// reach, further nodes are left out. `bound` must outlive it.
std::unique_ptr<Observer> NewTrace(const BoundGraph& bound, std::string device);

}  // namespace headrace
