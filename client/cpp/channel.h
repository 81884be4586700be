// The one way in which the client reaches a server.
#pragma once

#include <memory>
#include <string_view>

#include "absl/functional/any_invocable.h"
#include "absl/status/statusor.h"
#include "absl/strings/cord.h"
#include "absl/time/time.h"
#include "kernels/core/cancellation.h"
#include "server/security/credentials.h"

namespace headrace::client {

class Graph;
class Session;
struct SessionOptions;

// Carries the calls of tensorflow.MasterService as serialized messages. Thread-safe; never throws.
class Channel {
 public:
  struct Request {
    std::string_view method;  // A literal, such as "RunStep".
    absl::Cord message;
    absl::Time deadline = absl::InfiniteFuture();
    std::shared_ptr<CancellationToken> cancellation = nullptr;  // Ends the call with its cause.
    std::string_view service = "tensorflow.MasterService";
  };
  using Done = absl::AnyInvocable<void(absl::StatusOr<absl::Cord>)>;

  virtual ~Channel() = default;

  virtual absl::StatusOr<absl::Cord> Call(Request request) = 0;
  // Calls `done` exactly once, on any thread, possibly before returning. The call goes on if the
  // channel is destroyed, which `done` itself may do.
  virtual void CallAsync(Request request, Done done) = 0;
};

// Takes what Target::Parse does, and connects on the first call. With `pings`, a call fails once
// the server has been silent for half a minute. TensorFlow's server hangs up on a client that
// pings.
absl::StatusOr<std::shared_ptr<Channel>> OpenChannel(std::string_view target,
                                                     const Credentials& credentials = {},
                                                     bool pings = false);

// A request that does nothing. Only a server that is not Headrace says UNIMPLEMENTED.
inline Channel::Request Greeting(absl::Time deadline,
                                 std::shared_ptr<CancellationToken> cancellation = nullptr) {
  return {"EndSession", {}, deadline, std::move(cancellation), "headrace.pb.PeerService"};
}

// Sends blocking steps over a local socket instead, if the server is a Headrace task on this host.
std::shared_ptr<Channel> WithDirectSteps(std::shared_ptr<Channel> general, std::string_view target);

// Session::Connect, for any channel.
absl::StatusOr<Session> ConnectOver(std::shared_ptr<Channel> channel, const Graph& graph,
                                    const SessionOptions& options);

}  // namespace headrace::client
