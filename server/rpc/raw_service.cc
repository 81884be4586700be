#include "server/rpc/raw_service.h"

#include <chrono>
#include <mutex>

#include "google/protobuf/io/coded_stream.h"
#include "grpcpp/impl/server_callback_handlers.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/proto_buffer_reader.h"
#include "server/rpc/refusal.h"
#include "server/text/client_text.h"
#include "server/transport/grpc_bytes.h"

namespace headrace {
namespace {

using grpc::ByteBuffer;

// Each of these holds a thread.
constexpr int kMaxBlockingCalls = 4096;

grpc::Status ToGrpc(const absl::Status& status) {
  // Clients accept 8 kB of trailers, and each byte may be escaped to three.
  constexpr size_t kMaxStatusBytes = 2400;
  return {static_cast<grpc::StatusCode>(status.code()),
          ClientText(status.message(), kMaxStatusBytes)};
}

absl::Status GivenUp(const grpc::CallbackServerContext& context) {
  return context.deadline() <= std::chrono::system_clock::now()
             ? absl::DeadlineExceededError("The request's deadline has passed")
             : absl::CancelledError("The client has cancelled the request");
}

class GrpcCall final : public UnaryCall, public grpc::ServerUnaryReactor {
 public:
  GrpcCall(grpc::CallbackServerContext& context, const ByteBuffer& request, ByteBuffer& response)
      : context_(context), request_(request), response_(response) {}

  void ReadRequest(Reader read) override {
    ByteBuffer bytes;
    bytes.Swap(const_cast<ByteBuffer*>(&request_));
    Require(bytes.Valid(), "The request has no message");
    grpc::ProtoBufferReader reader(&bytes);
    Read(reader, bytes.Length(), read);
  }

  void Reply(absl::Cord response) override {
    response_ = ToByteBuffer(response);
    Finish(grpc::Status::OK);
  }

  void Fail(const absl::Status& status) override { Finish(ToGrpc(status)); }

 private:
  void OnCancel() override { cancellation()->Cancel(GivenUp(context_)); }
  void OnDone() override { delete this; }

  grpc::CallbackServerContext& context_;
  const ByteBuffer& request_;
  ByteBuffer& response_;
};

// It is each of its calls in turn. The next is read and served while an answer is being written.
class StreamOfCalls final : public UnaryCall, public RawService::Stream {
 public:
  StreamOfCalls(grpc::CallbackServerContext& context,
                const std::function<void(UnaryCall&)>& handler)
      : context_(context), handler_(handler) {
    StartRead(&request_);
  }

  void ReadRequest(Reader read) override {
    ByteBuffer bytes;
    bytes.Swap(&request_);
    grpc::ProtoBufferReader reader(&bytes);
    Read(reader, bytes.Length(), read);
  }

  void Reply(absl::Cord response) override {
    WhenWritten([this, response = std::move(response)] {
      response_ = ToByteBuffer(response);
      writing_ = true;
      StartWrite(&response_);
      StartRead(&request_);
    });
  }

  void Fail(const absl::Status& status) override {
    WhenWritten([this, status] { Finish(ToGrpc(status)); });
  }

 private:
  void WhenWritten(Task next) {
    if (const std::scoped_lock lock(mutex_); writing_) {
      after_write_ = std::move(next);
      return;
    }
    next();
  }

  void OnReadDone(bool ok) override { ok ? handler_(*this) : Fail(absl::OkStatus()); }
  void OnWriteDone(bool /*ok*/) override {
    response_.Clear();
    std::unique_lock lock(mutex_);
    writing_ = false;
    Task next = std::exchange(after_write_, nullptr);
    lock.unlock();
    if (next) next();
  }
  void OnCancel() override { cancellation()->Cancel(GivenUp(context_)); }
  void OnDone() override { delete this; }

  grpc::CallbackServerContext& context_;
  const std::function<void(UnaryCall&)>& handler_;
  ByteBuffer request_;
  ByteBuffer response_;

  std::mutex mutex_;
  bool writing_ = false;  // Set only while nothing else is under way.
  Task after_write_;
};

}  // namespace

void RawService::ParseRequest(UnaryCall& call, google::protobuf::MessageLite& message) {
  call.ReadRequest([&](google::protobuf::io::CodedInputStream& in) {
    Require(message.ParseFromCodedStream(&in), "The request is not a valid ", message.GetTypeName(),
            ", or is nested too deeply (--max-attr-nesting)");
  });
}

// These do what gRPC's generated code does for a raw callback method.
void RawService::AddUnary(const char* path, std::function<void(UnaryCall&)> handler) {
  using grpc::internal::RpcMethod;
  AddMethod(new grpc::internal::RpcServiceMethod(path, RpcMethod::NORMAL_RPC, nullptr));
  MarkMethodRawCallback(
      num_methods_++,
      new grpc::internal::CallbackUnaryHandler<ByteBuffer, ByteBuffer>(
          [this, handler = std::move(handler)](grpc::CallbackServerContext* context,
                                               const ByteBuffer* request, ByteBuffer* response) {
            auto* call = new GrpcCall(*context, *request, *response);
            const absl::Status admitted = gate_.Admit(*context);
            admitted.ok() ? handler(*call) : call->Fail(admitted);
            return call;
          }));
}

void RawService::AddStream(const char* path,
                           std::function<Stream*(grpc::CallbackServerContext*)> handler) {
  using grpc::internal::RpcMethod;
  AddMethod(new grpc::internal::RpcServiceMethod(path, RpcMethod::BIDI_STREAMING, nullptr));
  MarkMethodRawCallback(
      num_methods_++,
      new grpc::internal::CallbackBidiHandler<ByteBuffer, ByteBuffer>(
          [this, handler = std::move(handler)](grpc::CallbackServerContext* context) {
            const absl::Status admitted = gate_.Admit(*context);
            return admitted.ok() ? handler(context) : new Refusal(admitted);
          }));
}

void RawService::AddStreamOfCalls(const char* path, std::function<void(UnaryCall&)> handler) {
  AddStream(path, [handler = std::move(handler)](grpc::CallbackServerContext* context) {
    return new StreamOfCalls(*context, handler);
  });
}

void RawService::AddOffThread(const char* path, std::function<std::string(UnaryCall&)> handler) {
  AddUnary(path, [this, handler = std::move(handler)](UnaryCall& call) {
    if (++num_blocking_ > kMaxBlockingCalls) {
      --num_blocking_;
      return call.Fail(absl::ResourceExhaustedError(
          absl::StrCat("The task is serving ", kMaxBlockingCalls,
                       " calls other than steps, which is its limit")));
    }
    pool_.Schedule([this, &handler, &call] {
      std::string response;
      const absl::Status status = Catch([&] { response = handler(call); });
      --num_blocking_;
      status.ok() ? call.Reply(absl::Cord(std::move(response))) : call.Fail(status);
    });
  });
}

}  // namespace headrace
