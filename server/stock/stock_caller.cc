#include "server/stock/stock_caller.h"

#include <atomic>
#include <future>
#include <limits>

#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/message_lite.h"
#include "grpcpp/channel.h"
#include "grpcpp/generic/generic_stub_callback.h"
#include "grpcpp/support/proto_buffer_reader.h"
#include "server/exec/cancellation_watch.h"
#include "server/transport/grpc_bytes.h"

namespace headrace {
namespace {

using google::protobuf::io::CodedInputStream;

// Any answer shows that a process is alive. TensorFlow's refusal needs none of its busy threads.
constexpr char kProbeMethod[] = "/grpc.health.v1.Health/Check";
constexpr int kIdleSeconds = 600;

absl::Status ShuttingDown() { return absl::UnavailableError("this task is shutting down"); }

}  // namespace

struct StockCaller::Connection {
  Connection(const Network& network, const Route& to)
      : task(to), stub(NewPeerChannel(network, to.address, /*pings=*/false)) {}

  const Route task;
  grpc::GenericStubCallback stub;
  const Token lost = std::make_shared<CancellationToken>();
  std::atomic<int> num_calls = 0;
  std::atomic<int> silent_seconds = 0;
  std::atomic<bool> probing = false;
  std::atomic<uint64_t> sent_bytes = 0;
  std::atomic<uint64_t> received_bytes = 0;
};

struct StockCaller::Pending {
  absl::Status Outcome(const Connection& connection, const grpc::Status& status) {
    if (status.ok()) return read ? Catch([&] { Read(); }) : absl::OkStatus();
    if (token != nullptr && token->cancelled()) return token->cause();
    if (connection.lost->cancelled()) return connection.task.Explain(connection.lost->cause());
    const absl::Status failure(static_cast<Code>(status.error_code()), status.error_message());
    const bool about_task = absl::IsUnavailable(failure) || absl::IsAborted(failure) ||
                            absl::IsUnauthenticated(failure);
    return about_task ? connection.task.Explain(failure) : failure;
  }

  void Read() {
    grpc::ProtoBufferReader reader(&response);
    CodedInputStream in(&reader);
    in.PushLimit(static_cast<int>(response.Length()));
    read(in);
  }

  const std::shared_ptr<grpc::ClientContext> context = std::make_shared<grpc::ClientContext>();
  grpc::ByteBuffer request;
  grpc::ByteBuffer response;
  Token token;
  Reader read;
  Done done;
  CancellationWatch given_up;
  CancellationWatch lost;
};

std::shared_ptr<StockCaller::Connection> StockCaller::Connect(const Route& task) {
  const std::scoped_lock lock(mutex_);
  if (stopped_) return nullptr;
  std::shared_ptr<Connection>& connection = connections_[task.address];
  if (connection == nullptr) connection = std::make_shared<Connection>(network_, task);
  return connection;
}

// A channel that has failed refuses calls for a while, even once its task is back.
void StockCaller::Forget(const std::shared_ptr<Connection>& connection) {
  const std::scoped_lock lock(mutex_);
  const auto it = connections_.find(connection->task.address);
  if (it == connections_.end() || it->second != connection) return;
  connections_.erase(it);
  retired_.push_back(connection);
}

void StockCaller::Start(const Route& task, const char* path, const absl::Cord& request,
                        const Token& token, Reader read, Done done) {
  if (!done) done = [](const absl::Status&) {};
  if (request.size() > std::numeric_limits<int32_t>::max()) {
    return done(absl::ResourceExhaustedError(
        absl::StrCat("A request to ", task.name, " is over protobuf's limit of 2 GiB")));
  }
  std::shared_ptr<Connection> connection = Connect(task);
  if (connection == nullptr) return done(task.Explain(ShuttingDown()));
  auto call = std::make_unique<Pending>();
  call->request = ToByteBuffer(request);
  call->token = token;
  call->read = std::move(read);
  call->done = std::move(done);
  Launch(std::move(connection), path, std::move(call));
}

void StockCaller::Launch(std::shared_ptr<Connection> connection, const char* path,
                         std::unique_ptr<Pending> call) {
  const auto cancel = [context = call->context](const absl::Status&) { context->TryCancel(); };
  if (call->token != nullptr) call->given_up = CancellationWatch(call->token, cancel);
  call->lost = CancellationWatch(connection->lost, cancel);
  if (const std::scoped_lock lock(mutex_); ++num_calls_, connection->num_calls++ == 0) {
    connection->silent_seconds = 0;
  }
  connection->sent_bytes += call->request.Length();
  Pending* const pending = call.release();
  connection->stub.UnaryCall(pending->context.get(), path, {}, &pending->request,
                             &pending->response,
                             [this, connection, pending](const grpc::Status& status) {
                               --connection->num_calls;
                               connection->received_bytes += pending->response.Length();
                               if (status.ok()) connection->silent_seconds = 0;
                               if (status.error_code() == grpc::StatusCode::UNAVAILABLE)
                                 Forget(connection);
                               pending->done(pending->Outcome(*connection, status));
                               delete pending;
                               const std::scoped_lock lock(mutex_);
                               if (--num_calls_ == 0) quiet_.notify_all();
                             });
}

void StockCaller::Call(const Route& task, const char* path, const Message& request,
                       Message& response, CancellationToken& token) {
  if (request.ByteSizeLong() > std::numeric_limits<int32_t>::max()) {
    Fail(Code::kResourceExhausted, "The share of ", task.name, " in the graph is over 2 GiB");
  }
  // The call may outlive `token` by a moment.
  const Token own = std::make_shared<CancellationToken>();
  const CancellationWatch watch({std::shared_ptr<void>(), &token}, own);
  const auto ended = std::make_shared<std::promise<absl::Status>>();
  Start(
      task, path, request.SerializeAsCord(), own,
      [&](CodedInputStream& in) {
        Require(response.ParseFromCodedStream(&in), "The answer of ", task.name, " is malformed");
      },
      [ended](const absl::Status& status) { ended->set_value(status); });
  ThrowIfError(ended->get_future().get());
}

void StockCaller::Tell(const Route& task, const char* path, const Message& request) {
  Start(task, path, request.SerializeAsCord(), nullptr, nullptr, nullptr);
}

void StockCaller::Probe(const std::shared_ptr<Connection>& connection) {
  auto call = std::make_unique<Pending>();
  call->request = ToByteBuffer(absl::Cord());
  call->done = [connection](const absl::Status& status) {
    if (status.ok() || absl::IsUnimplemented(status)) connection->silent_seconds = 0;
    connection->probing = false;
  };
  Launch(connection, kProbeMethod, std::move(call));
}

void StockCaller::Tick() {
  std::unique_lock lock(mutex_);
  std::erase_if(retired_, [](const auto& connection) { return connection->num_calls == 0; });
  std::vector<std::shared_ptr<Connection>> all = retired_;
  for (const auto& [address, connection] : connections_) all.push_back(connection);
  lock.unlock();
  for (const std::shared_ptr<Connection>& connection : all) {
    const std::chrono::seconds silence(++connection->silent_seconds);
    if (connection->num_calls == 0) {
      if (silence.count() > kIdleSeconds) Forget(connection);
    } else if (silence > network_.silence + std::chrono::seconds(1)) {
      Forget(connection);
      connection->lost->Cancel(absl::UnavailableError("it has fallen silent"));
    } else if (silence >= network_.silence / 4 && !connection->probing.exchange(true)) {
      Probe(connection);
    }
  }
}

std::vector<Peer::Traffic> StockCaller::Traffic() {
  const std::scoped_lock lock(mutex_);
  std::vector<Peer::Traffic> all;
  all.reserve(connections_.size());
  for (const auto& [address, connection] : connections_) {
    const std::chrono::seconds silence(connection->num_calls > 0 ? +connection->silent_seconds : 0);
    all.push_back({connection->task.name, "tensorflow", connection->sent_bytes,
                   connection->received_bytes, std::chrono::steady_clock::now() - silence});
  }
  return all;
}

void StockCaller::Shutdown() {
  std::unique_lock lock(mutex_);
  stopped_ = true;
  std::vector<std::shared_ptr<Connection>> all = std::exchange(retired_, {});
  for (auto& [address, connection] : std::exchange(connections_, {})) all.push_back(connection);
  lock.unlock();
  for (const auto& connection : all) connection->lost->Cancel(ShuttingDown());
}

void StockCaller::Join() {
  std::unique_lock lock(mutex_);
  quiet_.wait(lock, [&] { return num_calls_ == 0; });
}

}  // namespace headrace
