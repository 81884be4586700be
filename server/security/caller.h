#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/security/credentials.h"

namespace grpc {
class Channel;
class ChannelArguments;
class ChannelCredentials;
}  // namespace grpc

namespace headrace {

// Opens channels that carry one caller's credentials. Thread-safe, and cheap to copy.
class Caller {
 public:
  // In clear, and without a token.
  Caller() = default;
  // Throws INVALID_ARGUMENT if the credentials are unusable, or need TLS and `tls` is false.
  Caller(bool tls, const Credentials& credentials);

  // Connects to "host:port" on the first call. The channel has a connection of its own, so that it
  // remembers no earlier failure. It ignores proxy settings, takes messages of any size, and never
  // sends one twice.
  std::shared_ptr<grpc::Channel> Open(const std::string& address,
                                      grpc::ChannelArguments arguments) const;

 private:
  std::shared_ptr<grpc::ChannelCredentials> tls_;
  std::string server_name_;
  std::function<std::string()> token_;
};

// A server, as a user names it.
struct Target {
  // Takes "grpcs://HOST:PORT" for TLS, "grpc://HOST:PORT" or "HOST:PORT". With TLS, what
  // `credentials` leaves out comes from the environment. Throws INVALID_ARGUMENT.
  static Target Parse(std::string_view text, Credentials credentials);

  std::string address;
  Caller caller;
};

}  // namespace headrace
