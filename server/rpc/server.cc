#include "server/rpc/server.h"

#include <thread>

#include "grpcpp/security/server_credentials.h"
#include "server/gpu/discovery.h"
#include "server/master/master.h"
#include "server/rpc/direct_service.h"
#include "server/rpc/grpc_server.h"
#include "server/rpc/raw_service.h"
#include "server/rpc/refusal.h"
#include "server/rpc/services.h"
#include "server/status/http_server.h"
#include "server/transport/pipe_link.h"
#include "server/transport/port.h"
#include "spdlog/spdlog.h"

namespace headrace {
namespace {

bool BeginsWithTls(const OwnedFd& connection) {
  constexpr char kHandshakeRecord = 0x16;
  char first = 0;
  return recv(connection.get(), &first, 1, MSG_PEEK) == 1 && first == kHandshakeRecord;
}

}  // namespace

struct Server::Parts {
  explicit Parts(const SecurityOptions& security) : gate(security) {}

  void StartWorker(const OpTable& ops, const ServerOptions& options);
  void StartGrpc(const ServerOptions& options);
  void StartPort();

  const Gate gate;
  std::unique_ptr<Port> port;
  std::unique_ptr<ThreadPool> pool;
  std::unique_ptr<BlockingPool> blocking_pool = std::make_unique<BlockingPool>();
  std::unique_ptr<Worker> worker;
  std::unique_ptr<Master> master;
  std::unique_ptr<StatusSource> status;
  std::unique_ptr<HttpServer> http;
  std::unique_ptr<DirectService> direct;
  RawService master_service{gate, *blocking_pool};
  RawService worker_service{gate, *blocking_pool};
  RawService eager_service{gate, *blocking_pool};
  RawService peer_service{gate, *blocking_pool};
  TlsRequired tls_required;
  std::unique_ptr<GrpcServer> grpc;
  std::unique_ptr<GrpcServer> grpc_in_clear;  // Only with TLS, and only to say so.
};

void Server::Parts::StartWorker(const OpTable& ops, const ServerOptions& options) {
  pool = std::make_unique<ThreadPool>(options.threads > 0 ? options.threads
                                                          : ThreadPool::AvailableCpus());
  std::vector<std::unique_ptr<Device>> devices(options.cpu_devices);
  for (auto& device : devices) device = std::make_unique<CpuDevice>(*pool, *blocking_pool);
  AddGpus(options.gpus, *pool, *blocking_pool, devices);
  worker = std::make_unique<Worker>(ops, DeviceName::OfTask(options.job, options.task),
                                    std::move(devices), options.network);
}

void Server::Parts::StartGrpc(const ServerOptions& options) {
  AddMasterMethods(master_service, *master);
  AddWorkerMethods(worker_service, *master);
  AddEagerMethods(eager_service, *master, gate.has_tls() || !options.security.token_file.empty());
  AddPeerMethods(peer_service, *worker, *port, *status);
  grpc::ServerBuilder builder;
  for (RawService* service : {&master_service, &worker_service, &eager_service, &peer_service}) {
    builder.RegisterService(service);
  }
  grpc = std::make_unique<GrpcServer>(
      builder, GrpcServer::Options{.credentials = gate.NewServerCredentials(),
                                   .max_message_bytes = options.max_message_bytes,
                                   .silence = options.network.silence,
                                   .health_and_reflection = true});
  if (!gate.has_tls()) return;
  grpc::ServerBuilder refuser;
  refuser.RegisterCallbackGenericService(&tls_required);
  grpc_in_clear = std::make_unique<GrpcServer>(
      refuser, GrpcServer::Options{.credentials = grpc::InsecureServerCredentials(),
                                   .max_message_bytes = 0,
                                   .silence = options.network.silence});
}

void Server::Parts::StartPort() {
  const auto on_grpc = [this](OwnedFd connection) {
    GrpcServer& server = gate.has_tls() && !BeginsWithTls(connection) ? *grpc_in_clear : *grpc;
    server.Serve(std::move(connection));
  };
  const auto on_link = [this](std::unique_ptr<Pipe> pipe) {
    OpenPipeLink(std::move(pipe), worker->network().silence, worker->switchboard().Accept());
  };
  port->Start({.on_grpc = on_grpc,
               .on_link = on_link,
               .has_room_for_client = std::bind_front(&DirectService::HasRoom, direct.get()),
               .on_client = std::bind_front(&DirectService::Serve, direct.get())});
}

Server::Server(const OpTable& ops, ServerOptions options)
    : parts_(std::make_unique<Parts>(options.security)) {
  Parts& p = *parts_;
  options.network.caller = p.gate.caller();
  options.network.links.tcp &= !p.gate.has_tls();
  const bool alone = options.cluster.tasks().empty();
  const std::string own_address = alone ? "" : options.cluster.AddressOf(options.job, options.task);
  const std::string& listen = options.listen.empty() ? own_address : options.listen;
  HostPort::Parse(listen, /*allow_any_port=*/true);
  p.port = std::make_unique<Port>(listen, options.network.links);
  p.gate.CheckExposure(listen, p.port->is_loopback());
  if (alone) options.cluster.Add(options.job, options.task, p.port->address());

  p.StartWorker(ops, options);
  p.master = std::make_unique<Master>(*p.worker, options.cluster, options.master);
  p.status = std::make_unique<StatusSource>(*p.master, *p.worker);
  if (!options.http.empty()) p.http = std::make_unique<HttpServer>(options.http, p.gate, *p.status);
  p.direct =
      std::make_unique<DirectService>(*p.master, *p.blocking_pool, options.max_message_bytes);
  p.StartGrpc(options);
  p.StartPort();
  spdlog::info("{} is listening on {} with {}. It has {} threads and {} MiB of memory",
               p.worker->task().ToString(), address(), p.gate.Describe(), p.pool->num_threads(),
               HostAllocator().limit() >> 20);
  if (p.http != nullptr) spdlog::info("The status page is at {}", p.http->url());
  if (!p.port->is_loopback() && !p.gate.authenticates()) {
    spdlog::warn("--insecure: whoever reaches {} can run graphs and use this user's files{}",
                 address(),
                 options.security.token_file.empty() ? "" : ", once they overhear the token");
  }
}

void Server::Drain(std::chrono::milliseconds patience) {
  parts_->grpc->StopServing();
  parts_->master->StopServing();
  parts_->worker->StopServing();
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while ((parts_->master->steps().size() > 0 || parts_->worker->HasRunningSteps()) &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

void Server::Shutdown() {
  parts_->port->Stop();
  parts_->master->Shutdown();
  parts_->direct->Shutdown();
  parts_->worker->Shutdown();
  parts_->grpc->Shutdown();
  if (parts_->grpc_in_clear != nullptr) parts_->grpc_in_clear->Shutdown();
}

Server::~Server() {
  Shutdown();
  parts_->http.reset();
  parts_->worker->Join();
  // What the pools still run may refer to everything else.
  parts_->blocking_pool.reset();
  parts_->pool.reset();
}

const std::string& Server::address() const { return parts_->port->address(); }
Master& Server::master() { return *parts_->master; }

}  // namespace headrace
