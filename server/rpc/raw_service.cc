#include "server/rpc/raw_service.h"

#include <chrono>

#include "google/protobuf/io/coded_stream.h"
#include "grpcpp/impl/server_callback_handlers.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/proto_buffer_reader.h"
#include "server/transport/grpc_bytes.h"
#include "utf8_validity.h"

namespace headrace {

using grpc::ByteBuffer;

std::string ClientText(std::string_view text, size_t limit) {
  if (text.size() > limit) {
    return absl::StrCat(ClientText(text.substr(0, limit / 2), limit), " ... ",
                        ClientText(text.substr(text.size() - limit / 2), limit));
  }
  std::string valid;
  while (!text.empty()) {
    const size_t good = utf8_range::SpanStructurallyValid(text);
    absl::StrAppend(&valid, text.substr(0, good), good < text.size() ? "?" : "");
    text.remove_prefix(std::min(good + 1, text.size()));
  }
  return valid;
}

void UnaryCall::ReadRequest(absl::FunctionRef<void(google::protobuf::io::CodedInputStream&)> read) {
  ByteBuffer bytes;
  bytes.Swap(const_cast<ByteBuffer*>(&request_));
  Require(bytes.Valid(), "The request has no message");
  grpc::ProtoBufferReader reader(&bytes);
  google::protobuf::io::CodedInputStream in(&reader);
  in.PushLimit(static_cast<int>(bytes.Length()));
  read(in);
}

void UnaryCall::ParseRequest(google::protobuf::MessageLite& message) {
  ReadRequest([&](google::protobuf::io::CodedInputStream& in) {
    Require(message.ParseFromCodedStream(&in), "The request is not a valid ",
            message.GetTypeName());
  });
}

void UnaryCall::Reply(const absl::Cord& response) {
  response_ = ToByteBuffer(response);
  Finish(grpc::Status::OK);
}

void UnaryCall::Fail(const absl::Status& status) {
  // Clients accept 8 kB of trailers, and each byte may be escaped to three.
  constexpr size_t kMaxStatusBytes = 2400;
  Finish({static_cast<grpc::StatusCode>(status.code()),
          ClientText(status.message(), kMaxStatusBytes)});
}

void UnaryCall::OnCancel() {
  cancellation_->Cancel(context_.deadline() <= std::chrono::system_clock::now()
                            ? absl::DeadlineExceededError("The request's deadline has passed")
                            : absl::CancelledError("The client has cancelled the request"));
}

// These do what gRPC's generated code does for a raw callback method.
void RawService::AddUnary(const char* path, std::function<void(UnaryCall&)> handler) {
  using grpc::internal::RpcMethod;
  AddMethod(new grpc::internal::RpcServiceMethod(path, RpcMethod::NORMAL_RPC, nullptr));
  MarkMethodRawCallback(
      num_methods_++,
      new grpc::internal::CallbackUnaryHandler<ByteBuffer, ByteBuffer>(
          [handler = std::move(handler)](grpc::CallbackServerContext* context,
                                         const ByteBuffer* request, ByteBuffer* response) {
            auto* call = new UnaryCall(*context, *request, *response);
            handler(*call);
            return call;
          }));
}

void RawService::AddStream(const char* path,
                           std::function<Stream*(grpc::CallbackServerContext*)> handler) {
  using grpc::internal::RpcMethod;
  AddMethod(new grpc::internal::RpcServiceMethod(path, RpcMethod::BIDI_STREAMING, nullptr));
  MarkMethodRawCallback(
      num_methods_++,
      new grpc::internal::CallbackBidiHandler<ByteBuffer, ByteBuffer>(std::move(handler)));
}

void RawService::AddOffThread(const char* path, std::function<std::string(UnaryCall&)> handler) {
  AddUnary(path, [this, handler = std::move(handler)](UnaryCall& call) {
    pool_.Schedule([&handler, &call] {
      std::string response;
      const absl::Status status = Catch([&] { response = handler(call); });
      status.ok() ? call.Reply(absl::Cord(std::move(response))) : call.Fail(status);
    });
  });
}

}  // namespace headrace
