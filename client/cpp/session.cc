#include "client/cpp/session.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>

#include "absl/time/clock.h"
#include "client/cpp/channel.h"
#include "client/cpp/graph_codec.h"
#include "client/cpp/graph_state.h"
#include "client/cpp/guard.h"
#include "client/cpp/messages.h"

namespace headrace::client {
namespace {

// The server enforces a step's timeout, and so has withdrawn the step when it answers. The client
// gives up this much later.
constexpr absl::Duration kGrace = absl::Seconds(1);
// Destructors must not wait for ever on a server that hangs.
constexpr absl::Duration kCleanupTimeout = absl::Seconds(10);

void CheckFeed(const Output& output, const Tensor& value) {
  const PartialShape& shape = output.shape();
  const auto fits = [](int64_t wanted, int64_t size) { return wanted == -1 || wanted == size; };
  if (!value.valid()) Fail(Code::kInvalidArgument, "The feed '", output.name(), "' has no value");
  if ((output.dtype() != value.dtype() && output.dtype() != DType::kInvalid) ||
      (shape.has_rank() && !std::ranges::equal(shape.dims(), value.shape().dims(), fits))) {
    Fail(Code::kInvalidArgument, "The feed '", output.name(), "' must be ", output.dtype(), " ",
         shape, " but is ", value.dtype(), " ", value.shape());
  }
}

// A step that is ready to be sent.
struct PreparedStep {
  Channel::Request request;
  absl::AnyInvocable<Results(const absl::Cord&)> decode;
};

}  // namespace

struct PendingRun::State {
  CancellationToken cancellation;
  std::mutex mutex;
  std::condition_variable ended;
  std::optional<absl::StatusOr<Results>> results;  // Never changes once it is set.
  std::vector<Callback> callbacks;
};

// A session on a server, shared by a Session and its callables. Failures are thrown.
class Connection {
 public:
  Connection(std::shared_ptr<Channel> channel, const Graph& graph, const SessionOptions& options)
      : channel_(std::move(channel)), graph_(Internals::GraphOf(graph)), timeout_(options.timeout) {
    auto lock = graph_->Lock();
    producer_ = graph_->producer;
    num_sent_ = graph_->num_fragments();
    absl::Cord graph_def = WithVersions(graph_->Serialize(0), producer_);
    lock.unlock();
    session_ = DecodeCreateSession(
        Call("CreateSession", EncodeCreateSession(std::move(graph_def), options)));
  }

  const std::string& handle() const { return session_.handle; }

  absl::Cord Call(std::string_view method, absl::Cord message) const {
    CheckOpen();
    return ValueOrThrow(channel_->Call({method, std::move(message), Deadline(timeout_)}));
  }

  Channel::Request StepRequest(std::string_view method, absl::Cord message,
                               std::optional<absl::Duration> timeout) const {
    CheckOpen();
    return {method, std::move(message), Deadline(timeout.value_or(timeout_) + kGrace)};
  }

  // These three also send the node, if the server does not have it yet.
  Node UseNode(const Reference& reference) { return Use(reference).first; }
  Output UseOutput(const Reference& reference) {
    const auto [node, index] = Use(reference);
    return ValueOrThrow(node.output(index));
  }
  template <typename AnyStep>
  StepNames NamesOf(const AnyStep& step) {
    StepNames names;
    for (const Reference& fetch : step.fetches) names.fetches.push_back(UseOutput(fetch).name());
    for (const Reference& target : step.targets) names.targets.push_back(UseNode(target).name());
    if (const std::optional<Watch>& watch = step.options.watch) {
      for (const Reference& node : watch->nodes) names.watched.push_back(UseNode(node).name());
    }
    return names;
  }

  PreparedStep Prepare(const Step& step) {
    StepNames names = NamesOf(step);
    for (const Feed& feed : step.feeds) {
      const Output output = UseOutput(feed.output);
      CheckFeed(output, feed.value);
      names.feeds.push_back(output.name());
    }
    Channel::Request request =
        StepRequest("RunStep", EncodeRunStep(handle(), names, step), step.options.timeout);
    return {std::move(request),
            [fetches = std::move(names.fetches), watching = step.options.watch.has_value()](
                const absl::Cord& reply) { return DecodeRunStep(reply, fetches, watching); }};
  }

  Results Run(PreparedStep step) const {
    return step.decode(ValueOrThrow(channel_->Call(std::move(step.request))));
  }

  // Calls `launch`, and ends the run with what that throws.
  static PendingRun Begin(absl::FunctionRef<void(const PendingRun&)> launch) {
    PendingRun run;
    if (const absl::Status status = Catch([&] { launch(run); }); !status.ok()) run.Finish(status);
    return run;
  }

  void Launch(PreparedStep step, const PendingRun& run) const {
    step.request.cancellation = {run.state_, &run.state_->cancellation};
    channel_->CallAsync(std::move(step.request), [run, decode = std::move(step.decode)](
                                                     absl::StatusOr<absl::Cord> reply) mutable {
      run.Finish(Guard([&] { return decode(ValueOrThrow(std::move(reply))); }));
    });
  }

  // Does not wait, since the last reference to a callable may end on a network thread.
  void Release(int64_t callable) const {
    if (closed_) return;
    channel_->CallAsync(
        {"ReleaseCallable", EncodeReleaseCallable(handle(), callable), Deadline(kCleanupTimeout)},
        [](const absl::StatusOr<absl::Cord>&) {});
  }

  absl::Status Close() {
    if (closed_.exchange(true)) return absl::OkStatus();
    const absl::Time deadline = Deadline(std::min(timeout_, kCleanupTimeout));
    return channel_->Call({"CloseSession", EncodeCloseSession(handle()), deadline}).status();
  }

 private:
  static absl::Time Deadline(absl::Duration timeout) {
    return timeout == absl::InfiniteDuration() ? absl::InfiniteFuture() : absl::Now() + timeout;
  }

  void CheckOpen() const {
    if (closed_) Fail(Code::kFailedPrecondition, "The session is closed");
  }

  std::pair<Node, int> Use(const Reference& reference) {
    std::pair<Node, int> found = Internals::Resolve(reference, *graph_);
    const size_t fragment = Internals::Data(found.first).fragment;
    if (fragment < num_sent_) return found;
    const std::scoped_lock extending(extend_mutex_);
    if (fragment < num_sent_) return found;
    auto lock = graph_->Lock();
    const size_t end = graph_->num_fragments();
    absl::Cord added = WithVersions(graph_->Serialize(num_sent_), producer_);
    lock.unlock();
    session_.graph_version =
        DecodeExtendSession(Call("ExtendSession", EncodeExtendSession(session_, std::move(added))));
    num_sent_ = end;
    return found;
  }

  const std::shared_ptr<Channel> channel_;
  const std::shared_ptr<GraphState> graph_;
  const absl::Duration timeout_;
  int producer_ = 0;  // TensorFlow's server wants the same one in every extension.
  std::atomic<bool> closed_ = false;
  std::atomic<size_t> num_sent_ = 0;  // Of the graph's fragments.
  std::mutex extend_mutex_;           // Guards the graph version.
  SessionVersion session_;
};

PendingRun::PendingRun() : state_(std::make_shared<State>()) {}

void PendingRun::Finish(absl::StatusOr<Results> results) const {
  std::unique_lock lock(state_->mutex);
  state_->results = std::move(results);
  std::vector<Callback> callbacks = std::move(state_->callbacks);
  lock.unlock();
  state_->ended.notify_all();
  for (Callback& callback : callbacks) callback(*state_->results);
}

absl::StatusOr<Results> PendingRun::Wait() const {
  std::unique_lock lock(state_->mutex);
  state_->ended.wait(lock, [&] { return state_->results.has_value(); });
  return *state_->results;
}

bool PendingRun::WaitFor(absl::Duration duration) const {
  // Longer times would overflow the clock.
  duration = std::clamp(duration, absl::ZeroDuration(), absl::Hours(1'000'000));
  std::unique_lock lock(state_->mutex);
  return state_->ended.wait_for(lock, absl::ToChronoNanoseconds(duration),
                                [&] { return state_->results.has_value(); });
}

void PendingRun::Cancel() const {
  state_->cancellation.Cancel(absl::CancelledError("The step was cancelled"));
}

void PendingRun::OnDone(Callback callback) const {
  std::unique_lock lock(state_->mutex);
  if (!state_->results) return state_->callbacks.push_back(std::move(callback));
  lock.unlock();
  callback(*state_->results);
}

struct Callable::State {
  State() = default;
  State(const State&) = delete;
  ~State() {
    if (handle) connection->Release(*handle);
  }

  // The step keeps the callable on the server until it has ended.
  static PreparedStep Prepare(const std::shared_ptr<const State>& self,
                              const std::vector<Tensor>& values) {
    Require(values.size() == self->feeds.size(), "The callable takes ", self->feeds.size(),
            " feeds but was given ", values.size());
    for (size_t i = 0; i < values.size(); ++i) CheckFeed(self->feeds[i], values[i]);
    const Connection& connection = *self->connection;
    Channel::Request request = connection.StepRequest(
        "RunCallable", EncodeRunCallable(connection.handle(), *self->handle, values),
        self->timeout);
    return {std::move(request), [self](const absl::Cord& reply) {
              return DecodeRunCallable(reply, self->num_fetches, self->watching);
            }};
  }

  std::shared_ptr<Connection> connection;
  std::optional<int64_t> handle;
  std::vector<Output> feeds;
  size_t num_fetches = 0;
  std::optional<absl::Duration> timeout;
  bool watching = false;
};

absl::StatusOr<Results> Callable::Run(const std::vector<Tensor>& feeds) const {
  return Guard([&] { return state_->connection->Run(State::Prepare(state_, feeds)); });
}

PendingRun Callable::RunAsync(const std::vector<Tensor>& feeds) const {
  return Connection::Begin([&](const PendingRun& run) {
    state_->connection->Launch(State::Prepare(state_, feeds), run);
  });
}

absl::StatusOr<Session> ConnectOver(std::shared_ptr<Channel> channel, const Graph& graph,
                                    const SessionOptions& options) {
  return Guard(
      [&] { return Session(std::make_shared<Connection>(std::move(channel), graph, options)); });
}

absl::StatusOr<Session> Session::Connect(std::string_view target, const Graph& graph,
                                         const SessionOptions& options) {
  absl::StatusOr<std::shared_ptr<Channel>> channel =
      OpenChannel(target, options.credentials, /*pings=*/true);
  if (!channel.ok()) return channel.status();
  absl::Status greeted = (*channel)->Call(Greeting(absl::Now() + options.timeout)).status();
  if (absl::IsUnimplemented(greeted)) {
    channel = OpenChannel(target, options.credentials);
    return channel.ok() ? ConnectOver(*channel, graph, options) : channel.status();
  }
  if (!greeted.ok()) return greeted;
  return ConnectOver(options.grpc_only ? *channel : WithDirectSteps(*channel, target), graph,
                     options);
}

Session& Session::operator=(Session&& other) noexcept {
  Session previous(std::move(other));
  connection_.swap(previous.connection_);
  return *this;
}

Session::~Session() { Close().IgnoreError(); }

absl::Status Session::Close() {
  return connection_ == nullptr ? absl::OkStatus() : connection_->Close();
}

Connection& Session::connection() const {
  if (connection_ == nullptr) Fail(Code::kFailedPrecondition, "The session has been moved");
  return *connection_;
}

absl::StatusOr<Results> Session::Run(const Step& step) const {
  return Guard([&] { return connection().Run(connection().Prepare(step)); });
}

PendingRun Session::RunAsync(const Step& step) const {
  return Connection::Begin(
      [&](const PendingRun& run) { connection().Launch(connection().Prepare(step), run); });
}

absl::StatusOr<Callable> Session::MakeCallable(const CallableStep& step) const {
  return Guard([&] {
    const auto state = std::make_shared<Callable::State>();
    StepNames names = connection().NamesOf(step);
    for (const Reference& feed : step.feeds) {
      state->feeds.push_back(connection().UseOutput(feed));
      names.feeds.push_back(state->feeds.back().name());
    }
    state->connection = connection_;
    state->num_fetches = step.fetches.size();
    state->timeout = step.options.timeout;
    state->watching = step.options.watch.has_value();
    state->handle = DecodeMakeCallable(connection().Call(
        "MakeCallable", EncodeMakeCallable(connection().handle(), names, step.options)));
    return Callable(state);
  });
}

absl::StatusOr<std::vector<DeviceDescription>> Session::ListDevices() const {
  return Guard([&] {
    return DecodeListDevices(
        connection().Call("ListDevices", EncodeListDevices(connection().handle())));
  });
}

}  // namespace headrace::client
