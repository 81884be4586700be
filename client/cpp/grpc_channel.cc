#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/cpp/channel.h"
#include "client/cpp/guard.h"
#include "grpcpp/channel.h"
#include "grpcpp/generic/generic_stub_callback.h"
#include "grpcpp/impl/client_unary_call.h"
#include "grpcpp/support/channel_arguments.h"
#include "server/security/caller.h"

namespace headrace::client {
namespace {

// Below this, copying a message costs less than sharing its pieces.
constexpr size_t kMinSharedBytes = 16 << 10;

grpc::ByteBuffer ToBuffer(const absl::Cord& message) {
  if (message.size() < kMinSharedBytes) {
    grpc::Slice whole(message.size());
    uint8_t* end = const_cast<uint8_t*>(whole.begin());
    for (const std::string_view chunk : message.Chunks()) end = std::ranges::copy(chunk, end).out;
    return {&whole, 1};
  }
  std::vector<grpc::Slice> pieces;
  for (const std::string_view chunk : message.Chunks()) {
    pieces.emplace_back(
        const_cast<char*>(chunk.data()), chunk.size(),
        [](void* keeper) { delete static_cast<absl::Cord*>(keeper); }, new absl::Cord(message));
  }
  return {pieces.data(), pieces.size()};
}

absl::Cord ToCord(const grpc::ByteBuffer& buffer) {
  std::vector<grpc::Slice> pieces;
  buffer.Dump(&pieces);
  absl::Cord message;
  for (const grpc::Slice& piece : pieces) {
    const std::string_view bytes(reinterpret_cast<const char*>(piece.begin()), piece.size());
    // A tiny slice holds its bytes inside itself, so it must be copied in any case.
    if (bytes.size() < kMinSharedBytes / 16) {
      message.Append(bytes);
    } else {
      message.Append(absl::MakeCordFromExternal(bytes, [piece] {}));
    }
  }
  return message;
}

// One call, from its request to its result.
struct Exchange {
  explicit Exchange(const Channel::Request& call)
      : path(absl::StrCat("/", call.service, "/", call.method)),
        request(ToBuffer(call.message)),
        cancellation(call.cancellation) {
    if (call.deadline != absl::InfiniteFuture()) {
      context.set_deadline(absl::ToChronoTime(call.deadline));
    }
  }

  static std::shared_ptr<Exchange> Prepare(const Channel::Request& call) {
    auto exchange = std::make_shared<Exchange>(call);
    if (call.cancellation != nullptr) {
      exchange->watch = call.cancellation->Register(
          [exchange](const absl::Status&) { exchange->context.TryCancel(); });
      if (!exchange->watch) exchange->context.TryCancel();
    }
    return exchange;
  }

  absl::StatusOr<absl::Cord> Finish(const grpc::Status& status, std::string_view address) {
    if (watch) cancellation->Deregister(*watch);
    if (status.ok()) return ToCord(reply);
    if (cancellation != nullptr && cancellation->cancelled()) return cancellation->cause();
    const auto code = static_cast<absl::StatusCode>(status.error_code());
    if (code != absl::StatusCode::kUnavailable && code != absl::StatusCode::kDeadlineExceeded) {
      return absl::Status(code, status.error_message());
    }
    return absl::Status(code, absl::StrCat("Calling ", address, ": ", status.error_message()));
  }

  const std::string path;
  const grpc::ByteBuffer request;
  const std::shared_ptr<CancellationToken> cancellation;
  std::optional<CancellationToken::Id> watch;
  grpc::ClientContext context;
  grpc::ByteBuffer reply;
  Channel::Done done;
};

class GrpcChannel final : public Channel {
 public:
  GrpcChannel(const Target& target, bool pings) : address_(target.address) {
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
    if (pings) {
      arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 10'000);
      arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 20'000);
      arguments.SetInt("grpc.http2.ping_timeout_ms", 20'000);
    }
    channel_ = target.caller.Open(address_, arguments);
  }

  // gRPC's blocking form reads the reply on this thread, which saves waking another.
  absl::StatusOr<absl::Cord> Call(Request request) override {
    using grpc::internal::RpcMethod;
    const std::shared_ptr<Exchange> call = Exchange::Prepare(request);
    const grpc::Status status = grpc::internal::BlockingUnaryCall(
        channel_.get(), RpcMethod(call->path.c_str(), RpcMethod::NORMAL_RPC), &call->context,
        call->request, &call->reply);
    return call->Finish(status, address_);
  }

  void CallAsync(Request request, Done done) override {
    const std::shared_ptr<Exchange> call = Exchange::Prepare(request);
    call->done = std::move(done);
    grpc::GenericStubCallback(channel_).UnaryCall(
        &call->context, call->path, {}, &call->request, &call->reply,
        [call, address = address_](const grpc::Status& status) {
          std::exchange(call->done, nullptr)(call->Finish(status, address));
        });
  }

 private:
  const std::string address_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace

absl::StatusOr<std::shared_ptr<Channel>> OpenChannel(std::string_view target,
                                                     const Credentials& credentials, bool pings) {
  return Guard([&]() -> std::shared_ptr<Channel> {
    return std::make_shared<GrpcChannel>(Target::Parse(target, credentials), pings);
  });
}

}  // namespace headrace::client
