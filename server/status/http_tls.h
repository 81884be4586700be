#pragma once

#include <memory>
#include <mutex>

#include "openssl/ssl.h"
#include "server/security/gate.h"

namespace headrace {

// TLS for the HTTP port, with the main port's files. They are read for each connection, and if they
// are unusable the last good ones serve. Thread-safe.
class HttpTls {
 public:
  explicit HttpTls(SecurityOptions options) : options_(std::move(options)) {}

  // Sets up the context that accepts connections, which this must outlive.
  bool Install(SSL_CTX* context);

 private:
  bool Configure(SSL_CTX* context) const;
  void OnHello(SSL* connection);

  const SecurityOptions options_;
  std::mutex mutex_;
  std::shared_ptr<SSL_CTX> latest_;
};

}  // namespace headrace
