#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "server/security/caller.h"
#include "server/security/token_file.h"

namespace grpc {
class ServerContextBase;
class ServerCredentials;
}  // namespace grpc

namespace headrace {

// A task's flags of the same names: see docs/security.md.
struct SecurityOptions {
  std::string tls_cert = {};
  std::string tls_key = {};
  std::string tls_ca = {};
  std::string tls_client_ca = {};
  std::string tls_server_name = {};
  std::string token_file = {};
  bool insecure = false;
};

// Decides who may call a task, on each of its ports. Thread-safe.
class Gate {
 public:
  // Throws INVALID_ARGUMENT if the options contradict each other or a file is unusable.
  explicit Gate(SecurityOptions options);

  const SecurityOptions& options() const { return options_; }
  bool has_tls() const { return !options_.tls_cert.empty(); }
  // Whether strangers on the network are kept out. A token in clear would be theirs to read.
  bool authenticates() const;
  // "mutual TLS and a token", for example.
  std::string Describe() const;
  // Throws FAILED_PRECONDITION if the address must not be listened on.
  void CheckExposure(std::string_view address, bool is_loopback) const;

  // For calling other tasks.
  const Caller& caller() const { return caller_; }
  // With TLS, these refuse a call without a token before its message is read.
  std::shared_ptr<grpc::ServerCredentials> NewServerCredentials() const;
  // UNAUTHENTICATED unless the call or the `authorization` header has the token that it needs.
  absl::Status Admit(const grpc::ServerContextBase& call) const;
  absl::Status Admit(std::string_view authorization) const;

 private:
  const SecurityOptions options_;
  std::shared_ptr<TokenFile> tokens_;
  Caller caller_;
};

}  // namespace headrace
