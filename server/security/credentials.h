#pragma once

#include <string>

namespace headrace {

// How a caller checks a server, and proves who it is. Certificates and keys are PEM files. Every
// file is read again when it changes. Empty means not given.
struct Credentials {
  std::string ca_file = {};  // By default, the system's authorities.
  std::string certificate_file = {};
  std::string key_file = {};
  std::string server_name = {};  // Expected in the server's certificate, in place of its host.
  std::string token = {};
  std::string token_file = {};  // Its first token is used.
};

}  // namespace headrace
