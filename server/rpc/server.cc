#include "server/rpc/server.h"

#include <chrono>

#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "server/master/master.h"
#include "server/rpc/direct_service.h"
#include "server/rpc/raw_service.h"
#include "server/rpc/services.h"
#include "server/transport/dialer.h"
#include "server/transport/pipe_link.h"
#include "server/transport/port.h"

namespace headrace {
namespace {

std::unique_ptr<grpc::Server> StartGrpc(
    RawService& service, std::unique_ptr<grpc::experimental::PassiveListener>& listener) {
  grpc::ServerBuilder builder;
  builder.experimental().AddPassiveListener(grpc::InsecureServerCredentials(), listener);
  builder.RegisterService(&service);
  builder.SetMaxReceiveMessageSize(-1);
  // The defaults cut a large feed into thousands of frames, and widen the window only gradually
  // (`./dev bench feed_fetch`).
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_FRAME_SIZE, 4 << 20);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, 64 << 20);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  // Other tasks send heartbeats.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PING_STRIKES, 0);
  std::unique_ptr<grpc::Server> server = builder.BuildAndStart();
  if (server == nullptr) Fail(Code::kUnavailable, "gRPC cannot start");
  return server;
}

}  // namespace

struct Server::Parts {
  std::unique_ptr<Port> port;
  std::unique_ptr<ThreadPool> pool;
  std::unique_ptr<BlockingPool> blocking_pool;
  std::unique_ptr<Worker> worker;
  std::unique_ptr<Master> master;
  std::unique_ptr<DirectService> direct;
  std::unique_ptr<RawService> service;
  std::unique_ptr<grpc::Server> grpc_server;
  std::unique_ptr<grpc::experimental::PassiveListener> grpc_listener;
};

Server::Server(const OpTable& ops, ServerOptions options) : parts_(std::make_unique<Parts>()) {
  Parts& p = *parts_;
  const bool alone = options.cluster.tasks().empty();
  const std::string own_address = alone ? "" : options.cluster.AddressOf(options.job, options.task);
  const std::string& listen = options.listen.empty() ? own_address : options.listen;
  HostPort::Parse(listen, /*allow_any_port=*/true);
  p.port = std::make_unique<Port>(listen, options.links);
  if (alone) options.cluster.Add(options.job, options.task, p.port->address());

  p.pool = std::make_unique<ThreadPool>(options.threads > 0 ? options.threads
                                                            : ThreadPool::AvailableCpus());
  p.blocking_pool = std::make_unique<BlockingPool>();
  std::vector<std::unique_ptr<Device>> devices(options.cpu_devices);
  for (auto& device : devices) device = std::make_unique<CpuDevice>(*p.pool, *p.blocking_pool);
  p.worker = std::make_unique<Worker>(ops, DeviceName::OfTask(options.job, options.task),
                                      std::move(devices), NewDialer(options.links));
  p.master = std::make_unique<Master>(*p.worker, std::move(options.cluster));
  p.direct = std::make_unique<DirectService>(*p.master, *p.blocking_pool);
  p.service = std::make_unique<RawService>(*p.blocking_pool);
  AddMasterMethods(*p.service, *p.master);
  AddPeerMethods(*p.service, *p.worker, *p.port);
  p.grpc_server = StartGrpc(*p.service, p.grpc_listener);
  p.port->Start(
      {.on_grpc =
           [&p](OwnedFd connection) {
             ThrowIfError(p.grpc_listener->AcceptConnectedFd(connection.get()));
             connection.Release();
           },
       .on_link =
           [&p](std::unique_ptr<Pipe> pipe) {
             OpenPipeLink(std::move(pipe), p.worker->switchboard().Accept());
           },
       .has_room_for_client = [&p] { return p.direct->HasRoom(); },
       .on_client = [&p](OwnedFd connection) { p.direct->Serve(std::move(connection)); }});
}

void Server::Shutdown() {
  parts_->port->Stop();
  parts_->master->Shutdown();
  parts_->direct->Shutdown();
  parts_->worker->Shutdown();
  parts_->grpc_server->Shutdown(std::chrono::system_clock::now() + std::chrono::seconds(1));
}

Server::~Server() {
  Shutdown();
  parts_->worker->Join();
  // What the pools still run may refer to everything else.
  parts_->blocking_pool.reset();
  parts_->pool.reset();
}

const std::string& Server::address() const { return parts_->port->address(); }
std::string Server::task_name() const { return parts_->worker->task().ToString(); }
Master& Server::master() { return *parts_->master; }

}  // namespace headrace
