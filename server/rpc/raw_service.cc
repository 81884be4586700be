#include "server/rpc/raw_service.h"

#include <chrono>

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

  void Fail(const absl::Status& status) override {
    // Clients accept 8 kB of trailers, and each byte may be escaped to three.
    constexpr size_t kMaxStatusBytes = 2400;
    Finish({static_cast<grpc::StatusCode>(status.code()),
            ClientText(status.message(), kMaxStatusBytes)});
  }

 private:
  void OnCancel() override {
    cancellation()->Cancel(context_.deadline() <= std::chrono::system_clock::now()
                               ? absl::DeadlineExceededError("The request's deadline has passed")
                               : absl::CancelledError("The client has cancelled the request"));
  }
  void OnDone() override { delete this; }

  grpc::CallbackServerContext& context_;
  const ByteBuffer& request_;
  ByteBuffer& response_;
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
