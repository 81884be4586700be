#include "server/rpc/grpc_server.h"

#include "grpcpp/ext/health_check_service_server_builder_option.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/health_check_service_interface.h"
#include "grpcpp/impl/server_builder_plugin.h"
#include "kernels/core/error.h"
#include "protos/eager_service.pb.h"
#include "protos/master_service.pb.h"
#include "protos/worker_service.pb.h"

namespace headrace {
namespace {

// gRPC adds reflection to all of a process's servers or to none.
class WithoutPlugins final : public grpc::ServerBuilderOption {
 public:
  void UpdateArguments(grpc::ChannelArguments* /*arguments*/) override {}
  void UpdatePlugins(std::vector<std::unique_ptr<grpc::ServerBuilderPlugin>>* plugins) override {
    plugins->clear();
  }
};

void AddHealthAndReflection(grpc::ServerBuilder& builder) {
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  // Nothing else would make the linker keep the services' descriptions.
  google::protobuf::internal::StrongReference(descriptor_table_protos_2fmaster_5fservice_2eproto);
  google::protobuf::internal::StrongReference(descriptor_table_protos_2fworker_5fservice_2eproto);
  google::protobuf::internal::StrongReference(descriptor_table_protos_2feager_5fservice_2eproto);
  // Reflection is the only service that needs threads of its own.
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, 1);
}

}  // namespace

GrpcServer::GrpcServer(grpc::ServerBuilder& builder, const Options& options) {
  builder.experimental().AddPassiveListener(options.credentials, listener_);
  builder.SetMaxReceiveMessageSize(options.max_message_bytes);
  // The defaults cut a large feed into thousands of frames, and widen the window only gradually
  // (`./dev bench feed_fetch`).
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_FRAME_SIZE, 4 << 20);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, 64 << 20);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  // Each side pings the other during calls.
  const auto silence_ms = static_cast<int>(options.silence.count());
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PING_STRIKES, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, silence_ms / 4);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, silence_ms);
  builder.AddChannelArgument("grpc.http2.ping_timeout_ms", silence_ms);
  if (options.health_and_reflection) {
    AddHealthAndReflection(builder);
  } else {
    builder.SetOption(std::make_unique<grpc::HealthCheckServiceServerBuilderOption>(nullptr));
    builder.SetOption(std::make_unique<WithoutPlugins>());
  }
  server_ = builder.BuildAndStart();
  if (server_ == nullptr) Fail(Code::kUnavailable, "gRPC cannot start");
  if (options.health_and_reflection) {
    for (const char* service : {"tensorflow.MasterService", "tensorflow.WorkerService",
                                "tensorflow.eager.EagerService"}) {
      server_->GetHealthCheckService()->SetServingStatus(service, true);
    }
  }
}

void GrpcServer::Serve(OwnedFd connection) {
  ThrowIfError(listener_->AcceptConnectedFd(connection.get()));
  connection.Release();
}

void GrpcServer::StopServing() { server_->GetHealthCheckService()->Shutdown(); }

void GrpcServer::Shutdown() {
  server_->Shutdown(std::chrono::system_clock::now() + std::chrono::seconds(1));
}

}  // namespace headrace
