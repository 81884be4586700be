// gRPC takes certificates and keys without a word, and then fails every handshake. These checks say
// what is wrong beforehand. They throw INVALID_ARGUMENT.
#pragma once

#include <string>

namespace headrace {

// How often the files are read again.
inline constexpr unsigned kPemRefreshSeconds = 1;

void CheckAuthorities(const std::string& path);
// Both paths may be empty.
void CheckIdentity(const std::string& certificate_path, const std::string& key_path);

}  // namespace headrace
