#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>

#include "google/protobuf/message_lite.h"
#include "grpcpp/impl/service_type.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"
#include "kernels/core/error.h"
#include "kernels/core/thread_pool.h"
#include "server/rpc/unary_call.h"
#include "server/security/gate.h"

namespace headrace {

// A gRPC service whose methods see bare bytes, so that tensors need not pass through generated
// code. Only calls that the gate admits reach them.
class RawService : public grpc::Service {
 public:
  using Stream = grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>;

  RawService(const Gate& gate, BlockingPool& pool) : gate_(gate), pool_(pool) {}

  // `path` is a literal, "/package.Service/Method". The handler runs on a network thread.
  void AddUnary(const char* path, std::function<void(UnaryCall&)> handler);
  void AddStream(const char* path, std::function<Stream*(grpc::CallbackServerContext*)> handler);
  // A two-way stream whose requests are served one after another, until one fails.
  void AddStreamOfCalls(const char* path, std::function<void(UnaryCall&)> handler);

  // For a handler(request, response, token) that may block and throw.
  template <typename Request, typename Response, typename Handler>
  void AddBlocking(const char* path, Handler handler) {
    AddOffThread(path, [handler](UnaryCall& call) {
      Request request;
      Response response;
      ParseRequest(call, request);
      handler(request, response, call.cancellation());
      return response.SerializeAsString();
    });
  }

  // The same for a handler(request, token) whose only answer is its status.
  template <typename Request, typename Handler>
  void AddCommand(const char* path, Handler handler) {
    AddOffThread(path, [handler](UnaryCall& call) {
      Request request;
      ParseRequest(call, request);
      handler(request, call.cancellation());
      return std::string();
    });
  }

  // Throws INVALID_ARGUMENT if the request is malformed.
  static void ParseRequest(UnaryCall& call, google::protobuf::MessageLite& message);

 private:
  void AddOffThread(const char* path, std::function<std::string(UnaryCall&)> handler);

  const Gate& gate_;
  BlockingPool& pool_;
  std::atomic<int> num_blocking_ = 0;
  int num_methods_ = 0;
};

}  // namespace headrace
