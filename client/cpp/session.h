// Runs graphs on a server. Everything here is thread-safe.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/any_invocable.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "client/cpp/graph.h"
#include "client/cpp/results.h"
#include "server/security/credentials.h"

namespace headrace::client {

class Channel;
class Connection;

using Credentials = ::headrace::Credentials;

struct SessionOptions {
  // For every call to the server, unless a step has a timeout of its own.
  absl::Duration timeout = absl::InfiniteDuration();
  // Replaces a missing device by another of the same task.
  bool allow_soft_placement = false;
  // Keeps the session's variables apart from those of others, and frees them when it closes.
  bool isolate_state = false;
  // Lets the server fold and fuse nodes.
  bool optimize = true;
  // If there are any, hides the tasks that match none, such as "/job:ps".
  std::vector<std::string> device_filters = {};
  // Steps go to a Headrace server on the same host over a local socket, unless this is set.
  bool grpc_only = false;
  // For a grpcs:// target, what is left out comes from the environment: see docs/security.md.
  Credentials credentials = {};
};

// Asks for the outputs of nodes as the step computes them. Only Headrace's servers do this.
struct Watch {
  std::vector<Reference> nodes = {};
  bool all_nodes = false;
  int64_t max_bytes = 64 << 20;  // Of all the values together.
};

struct RunOptions {
  std::optional<absl::Duration> timeout = {};
  bool trace = false;
  std::optional<Watch> watch = {};
};

// The elements are not copied, and must not change until the step has ended.
struct Feed {
  Reference output;
  Tensor value;
};

struct Step {
  std::vector<Feed> feeds = {};
  std::vector<Reference> fetches = {};
  std::vector<Reference> targets = {};  // Nodes to run for their effects.
  RunOptions options = {};
};

// A step whose feeds get their values later.
struct CallableStep {
  std::vector<Reference> feeds = {};
  std::vector<Reference> fetches = {};
  std::vector<Reference> targets = {};
  RunOptions options = {};
};

struct DeviceDescription {
  std::string name;  // "/job:worker/replica:0/task:0/device:CPU:0"
  std::string type;
  int64_t memory_bytes = 0;
};

// A step in progress. Copies refer to the same step, which goes on if they are all dropped.
class PendingRun {
 public:
  using Callback = absl::AnyInvocable<void(const absl::StatusOr<Results>&)>;

  absl::StatusOr<Results> Wait() const;
  // Whether the step ended within that time. If not, it goes on.
  bool WaitFor(absl::Duration duration) const;
  // Ends the step with CANCELLED, unless it has ended. The server stops it soon after.
  void Cancel() const;
  // Calls `callback` once: now if the step has ended, or else on a network thread, where it must
  // neither block nor throw.
  void OnDone(Callback callback) const;

 private:
  friend Connection;
  struct State;
  PendingRun();
  void Finish(absl::StatusOr<Results> results) const;

  std::shared_ptr<State> state_;
};

// A step that the server has prepared, so that a call carries only tensors. Copies refer to the
// same one, which the server frees after the last is dropped.
class Callable {
 public:
  // One value for each feed, in order.
  absl::StatusOr<Results> Run(const std::vector<Tensor>& feeds = {}) const;
  PendingRun RunAsync(const std::vector<Tensor>& feeds = {}) const;

 private:
  friend class Session;
  struct State;
  explicit Callable(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  std::shared_ptr<const State> state_;
};

// The graph may grow while the session is open. The first step that needs a new node sends the new
// nodes, and waits for that even if it is asynchronous. After Close, or once moved from, a session
// and its callables fail with FAILED_PRECONDITION.
class Session {
 public:
  // `target` is "grpc://HOST:PORT", or "grpcs://HOST:PORT" for TLS. A server that is not up is
  // UNAVAILABLE.
  static absl::StatusOr<Session> Connect(std::string_view target, const Graph& graph,
                                         const SessionOptions& options = {});

  Session(Session&& other) noexcept = default;
  Session& operator=(Session&& other) noexcept;
  ~Session();  // Closes the session.

  absl::StatusOr<Results> Run(const Step& step) const;
  PendingRun RunAsync(const Step& step) const;
  absl::StatusOr<Callable> MakeCallable(const CallableStep& step) const;

  // The devices of every task that the session can see, sorted by name.
  absl::StatusOr<std::vector<DeviceDescription>> ListDevices() const;

  // Cancels the steps in progress. Closing again does nothing.
  absl::Status Close();

 private:
  friend absl::StatusOr<Session> ConnectOver(std::shared_ptr<Channel> channel, const Graph& graph,
                                             const SessionOptions& options);
  explicit Session(std::shared_ptr<Connection> connection) : connection_(std::move(connection)) {}
  Connection& connection() const;

  std::shared_ptr<Connection> connection_;
};

}  // namespace headrace::client
