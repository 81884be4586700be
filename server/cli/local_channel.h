#pragma once

#include <memory>

#include "client/cpp/channel.h"

namespace headrace {

// A channel to a task of its own in this process, which has no port. It serves sessions and their
// steps but no callables, and its asynchronous calls block.
std::shared_ptr<client::Channel> OpenLocalChannel();

}  // namespace headrace
