#pragma once

#include <string_view>

#include "server/cli/commands.h"
#include "server/rpc/server.h"

namespace headrace {

std::chrono::milliseconds Milliseconds(double seconds);

// Combines the flags with the value of TF_CONFIG, which may be empty. Throws INVALID_ARGUMENT with
// a message that names the flag or key.
ServerOptions ResolveServeOptions(const ServeFlags& flags, std::string_view tf_config);

}  // namespace headrace
