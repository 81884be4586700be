#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "kernels/core/cancellation.h"
#include "server/transport/network.h"

namespace google::protobuf {
class MessageLite;
}  // namespace google::protobuf

namespace headrace {

// Makes the unary calls of PeerService to one task. Thread-safe.
class ControlClient {
 public:
  struct Options {
    std::chrono::milliseconds timeout;
    // Whether to wait for a task that is not up, rather than fail at once.
    bool wait_for_task = false;
    CancellationToken* cancellation = nullptr;
  };

  ControlClient(const Network& network, const std::string& address);

  // Blocks. A task that does not answer in time is UNAVAILABLE.
  absl::Status Call(std::string_view method, const google::protobuf::MessageLite& request,
                    google::protobuf::MessageLite& response, const Options& options) const;

 private:
  const std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace headrace
