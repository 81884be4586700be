#pragma once

#include <memory>
#include <string>

#include "server/security/gate.h"
#include "server/status/status_source.h"

namespace headrace {

// Serves health, metrics and the status page, behind the same gate as the task's main port.
class HttpServer {
 public:
  // Starts to serve. Throws if the address cannot be bound, or the gate does not allow it.
  HttpServer(const std::string& address, const Gate& gate, const StatusSource& source);
  // Waits for the requests in progress.
  ~HttpServer();

  // "http://host:port" or "https://host:port", with the port that was chosen.
  const std::string& url() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace headrace
