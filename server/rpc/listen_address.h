#pragma once

#include <string>

namespace headrace {

// Binds "host:port" for a moment, and throws UNAVAILABLE with the system's reason if that fails,
// which gRPC would not pass on. Returns the address, with a free port in place of port 0.
std::string CheckListenAddress(const std::string& address);

}  // namespace headrace
