#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "google/protobuf/message_lite.h"
#include "grpcpp/impl/service_type.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"
#include "kernels/core/cancellation.h"
#include "kernels/core/error.h"
#include "kernels/core/thread_pool.h"

namespace headrace {

// Makes text fit for a proto3 string or a gRPC status: valid UTF-8, and at most about `limit`
// bytes. What is cut comes from the middle, since the end names the node.
std::string ClientText(std::string_view text, size_t limit);

// One unary call in progress. It lives until Reply or Fail is called, exactly once, on any thread.
class UnaryCall final : public grpc::ServerUnaryReactor {
 public:
  UnaryCall(grpc::CallbackServerContext& context, const grpc::ByteBuffer& request,
            grpc::ByteBuffer& response)
      : context_(context), request_(request), response_(response) {}

  // Cancelled if the client gives up or goes away.
  const std::shared_ptr<CancellationToken>& cancellation() const { return cancellation_; }

  // Calls `read` with a stream that is limited to the request, whose bytes are then freed.
  void ReadRequest(absl::FunctionRef<void(google::protobuf::io::CodedInputStream&)> read);
  // Throws INVALID_ARGUMENT if the request is malformed.
  void ParseRequest(google::protobuf::MessageLite& message);

  void Reply(const absl::Cord& response);
  void Fail(const absl::Status& status);

 private:
  void OnCancel() override;
  void OnDone() override { delete this; }

  grpc::CallbackServerContext& context_;
  const grpc::ByteBuffer& request_;
  grpc::ByteBuffer& response_;
  const std::shared_ptr<CancellationToken> cancellation_ = std::make_shared<CancellationToken>();
};

// A gRPC service whose methods see bare bytes, so that tensors need not pass through generated
// code.
class RawService : public grpc::Service {
 public:
  using Stream = grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>;

  explicit RawService(BlockingPool& pool) : pool_(pool) {}

  // `path` is a literal, "/package.Service/Method". The handler runs on a network thread.
  void AddUnary(const char* path, std::function<void(UnaryCall&)> handler);
  void AddStream(const char* path, std::function<Stream*(grpc::CallbackServerContext*)> handler);

  // For a handler(request, response, token) that may block and throw.
  template <typename Request, typename Response, typename Handler>
  void AddBlocking(const char* path, Handler handler) {
    AddOffThread(path, [handler](UnaryCall& call) {
      Request request;
      Response response;
      call.ParseRequest(request);
      handler(request, response, call.cancellation());
      return response.SerializeAsString();
    });
  }

 private:
  void AddOffThread(const char* path, std::function<std::string(UnaryCall&)> handler);

  BlockingPool& pool_;
  int num_methods_ = 0;
};

}  // namespace headrace
