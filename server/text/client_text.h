#pragma once

#include <string>
#include <string_view>

namespace headrace {

// Makes text fit for a proto3 string or a gRPC status: valid UTF-8, and at most about `limit`
// bytes. What is cut comes from the middle, since the end names the node.
std::string ClientText(std::string_view text, size_t limit);

}  // namespace headrace
