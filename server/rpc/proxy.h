#pragma once

#include <memory>
#include <string>

#include "server/security/caller.h"

namespace headrace {

// Takes gRPC calls in clear on loopback, and passes them on to a server with credentials. It reads
// no message.
class Proxy {
 public:
  // Starts to serve. Throws if `listen` cannot be bound, or is not a loopback address.
  Proxy(const std::string& listen, const Target& target);
  ~Proxy();

  // "host:port", with the port that was chosen.
  const std::string& address() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace headrace
