#pragma once

#include <chrono>
#include <memory>

#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "server/sockets/socket.h"

namespace headrace {

// A gRPC server that listens nowhere, and is given its connections by a Port. Thread-safe.
class GrpcServer {
 public:
  struct Options {
    std::shared_ptr<grpc::ServerCredentials> credentials;
    int max_message_bytes = -1;
    // A client that does not answer for this long has its calls cancelled.
    std::chrono::milliseconds silence;
    bool health_and_reflection = false;
  };

  // `builder` has the services.
  GrpcServer(grpc::ServerBuilder& builder, const Options& options);

  void Serve(OwnedFd connection);
  // From now on, health checks fail.
  void StopServing();
  // Cancels the calls that have not ended after a second.
  void Shutdown();

 private:
  std::unique_ptr<grpc::Server> server_;
  std::unique_ptr<grpc::experimental::PassiveListener> listener_;
};

}  // namespace headrace
