#include "server/master/task_client.h"

#include <chrono>

#include "protos/peer.pb.h"
#include "server/graph/export.h"
#include "server/master/stock_task.h"
#include "server/transport/control_client.h"

namespace headrace {
namespace {

using std::chrono_literals::operator""s;

// Building a large plan takes long, and heartbeats notice a task that has fallen silent.
constexpr auto kRegisterTimeout = 3600s;
constexpr auto kCleanupTimeout = 5s;

class LocalTask final : public TaskClient {
 public:
  LocalTask(Worker& worker, const ClusterSpec::Task& task, Options options)
      : TaskClient(task), worker_(worker), functions_per_plan_(options.functions_per_plan) {
    options.lease_seconds = 0;
    Open(options, [&](const auto& request, auto& response) {
      session_ = worker.OpenSession(request, response);
    });
  }
  ~LocalTask() override {
    worker_.host().blocking_pool().Schedule(
        [&worker = worker_, id = route().session] { worker.EndSession(id); });
  }

  void RegisterPlan(uint64_t plan, const std::vector<const Partition*>& partitions,
                    std::map<int, Route> routes, const Library& library,
                    CancellationToken& /*cancellation*/) override {
    std::vector<WorkerSession::DeviceGraph> graphs;
    graphs.reserve(partitions.size());
    for (const Partition* partition : partitions)
      graphs.push_back({partition->device->name, &partition->graph});
    session_->RegisterPlan(plan, graphs, std::move(routes),
                           functions_per_plan_
                               ? std::make_shared<const Library>(FunctionsOf(partitions, library))
                               : nullptr);
  }

  void ReleasePlan(uint64_t plan) override { session_->ReleasePlan(plan); }

  void RunStep(uint64_t plan, uint64_t step, std::vector<Tensor> feeds, const std::string& observe,
               const std::shared_ptr<CancellationToken>& abort, TaskCallback done) override {
    session_->RunStep(plan, step, std::move(feeds), observe, abort, std::move(done));
  }

  void Inspect(uint64_t step, bool settle, ReportCallback done) override {
    session_->Inspect(step, settle, std::move(done));
  }

  WorkerSession* local_session() override { return session_.get(); }

 private:
  Worker& worker_;
  const bool functions_per_plan_;
  std::shared_ptr<WorkerSession> session_;
};

class RemoteTask final : public TaskClient {
 public:
  RemoteTask(Worker& worker, const ClusterSpec::Task& task, const Options& options,
             CancellationToken& cancellation)
      : TaskClient(task), worker_(worker), control_(worker.network(), task.address) {
    Open(options, [&](const auto& request, auto& response) {
      Call("OpenSession", request, response, {worker.network().startup_wait, true, &cancellation});
    });
  }

  ~RemoteTask() override {
    pb::EndSessionRequest request;
    request.set_session(route().session);
    CallLater("EndSession", std::move(request));
  }

  void RegisterPlan(uint64_t plan, const std::vector<const Partition*>& partitions,
                    std::map<int, Route> routes, const Library& library,
                    CancellationToken& cancellation) override {
    pb::RegisterPlanRequest request;
    request.set_session(route().session);
    request.set_plan(plan);
    for (const Partition* partition : partitions) {
      pb::PartitionDef& encoded = *request.add_partitions();
      encoded.set_device(partition->device->name);
      EncodePartition(partition->graph, encoded);
    }
    FunctionsOf(partitions, library).Export(*request.mutable_library());
    for (const auto& [task, route] : routes) {
      pb::TaskRoute& encoded = (*request.mutable_routes())[task];
      encoded.set_name(route.name);
      encoded.set_address(route.address);
      encoded.set_incarnation(route.incarnation);
      encoded.set_session(route.session);
    }
    pb::Acknowledgement response;
    // A proxy on the way may answer gRPC's pings for a task that is frozen.
    const auto stop = std::make_shared<CancellationToken>();
    const CancellationWatch lost(Connect()->lost(), stop);
    const CancellationWatch given_up({std::shared_ptr<void>(), &cancellation}, stop);
    Call("RegisterPlan", request, response, {kRegisterTimeout, false, stop.get()});
  }

  void ReleasePlan(uint64_t plan) override {
    pb::ReleasePlanRequest request;
    request.set_session(route().session);
    request.set_plan(plan);
    CallLater("ReleasePlan", std::move(request));
  }

  void RunStep(uint64_t plan, uint64_t step, std::vector<Tensor> feeds, const std::string& observe,
               const std::shared_ptr<CancellationToken>& abort, TaskCallback done) override {
    const std::shared_ptr<Peer> peer = Connect();
    const uint64_t session = route().session;
    // The watch is set only after the kStart is sent, so that a kAbort cannot overtake that.
    const auto watch = std::make_shared<CancellationWatch>();
    peer->Start({.kind = Message::Kind::kStart,
                 .session = session,
                 .step = step,
                 .plan = plan,
                 .tensors = std::move(feeds),
                 .details = observe},
                [this, watch, done = std::move(done)](Message reply) mutable {
                  const bool answered = reply.kind == Message::Kind::kDone;
                  done({answered ? std::move(reply.status) : route().Explain(reply.status),
                        std::move(reply.tensors), std::move(reply.details)});
                });
    *watch = CancellationWatch(abort, [peer, session, step](const absl::Status& cause) {
      peer->SendNow(
          {.kind = Message::Kind::kAbort, .session = session, .step = step, .status = cause});
    });
  }

  void Inspect(uint64_t step, bool settle, ReportCallback done) override {
    Connect()->Ask({.kind = Message::Kind::kInspect,
                    .session = route().session,
                    .step = step,
                    .edge = settle ? 1 : 0},
                   [done = std::move(done)](const Message& answer) mutable {
                     if (answer.status.ok()) done(answer.details);
                   });
  }

  void Renew() override {
    Connect()->SendNow({.kind = Message::Kind::kRenew, .session = route().session});
  }

 private:
  std::shared_ptr<Peer> Connect() {
    return worker_.switchboard().Connect(route().address, route().incarnation);
  }

  void Call(std::string_view method, const google::protobuf::MessageLite& request,
            google::protobuf::MessageLite& response, const ControlClient::Options& options) {
    const absl::Status status = control_.Call(method, request, response, options);
    const bool about_task = absl::IsUnavailable(status) || absl::IsAborted(status) ||
                            absl::IsUnimplemented(status) || absl::IsUnauthenticated(status) ||
                            absl::IsResourceExhausted(status);
    ThrowIfError(about_task ? route().Explain(status) : status);
  }

  // For cleaning up: if the call fails, the task has most likely gone, and its state with it.
  template <typename Request>
  void CallLater(const char* method, Request request) {
    worker_.host().blocking_pool().Schedule(
        [control = control_, method, request = std::move(request)] {
          pb::Acknowledgement response;
          control.Call(method, request, response, {kCleanupTimeout}).IgnoreError();
        });
  }

  Worker& worker_;
  const ControlClient control_;
};

}  // namespace

TaskClient::TaskClient(const ClusterSpec::Task& task)
    : route_{.name = task.name.ToString(), .address = task.address, .session = RandomId()} {}

Library TaskClient::FunctionsOf(const std::vector<const Partition*>& partitions,
                                const Library& library) {
  std::vector<const Graph*> graphs;
  graphs.reserve(partitions.size());
  for (const Partition* partition : partitions) graphs.push_back(&partition->graph);
  return library.Reachable(graphs);
}

void TaskClient::AddDevice(const pb::DeviceAttributes& device, int position, bool is_stock) {
  const DeviceName name = DeviceName::Parse(device.name());
  if (const std::string task = name.TaskOnly().ToString(); task != route_.name) {
    Throw(route_.Explain(absl::UnavailableError("the process there is " + task)));
  }
  devices_.push_back({device.name(), name, position, device.memory_limit(), device.incarnation(),
                      is_stock ? route_.address : ""});
}

void TaskClient::Open(
    const Options& options,
    absl::FunctionRef<void(const pb::OpenSessionRequest&, pb::OpenSessionResponse&)> call) {
  pb::OpenSessionRequest request;
  request.set_session(route_.session);
  if (options.cluster != nullptr) request.set_task(route_.name);
  request.set_isolate_state(options.isolate_state);
  request.set_optimize(options.optimize);
  request.set_lease_seconds(options.lease_seconds);
  request.set_context(options.context);
  pb::OpenSessionResponse response;
  call(request, response);
  route_.incarnation = response.incarnation();
  for (const pb::DeviceAttributes& device : response.devices()) AddDevice(device, options.position);
}

std::unique_ptr<TaskClient> TaskClient::OpenLocal(Worker& worker, const ClusterSpec::Task& task,
                                                  const Options& options) {
  return std::make_unique<LocalTask>(worker, task, options);
}

std::unique_ptr<TaskClient> TaskClient::OpenRemote(Worker& worker, const ClusterSpec::Task& task,
                                                   const Options& options,
                                                   CancellationToken& cancellation) {
  try {
    return std::make_unique<RemoteTask>(worker, task, options, cancellation);
  } catch (const Error& error) {
    if (!absl::IsUnimplemented(error.status())) throw;
  }
  return options.context != 0 ? OpenStockContext(worker, task, options, cancellation)
                              : OpenStockSession(worker, task, options, cancellation);
}

void TaskClient::ClearRemoteContainers(Worker& worker, const ClusterSpec::Task& task,
                                       const std::vector<std::string>& containers,
                                       CancellationToken& cancellation) {
  const Route route{task.name.ToString(), task.address};
  const Network& network = worker.network();
  pb::ClearContainersRequest request;
  request.mutable_containers()->Assign(containers.begin(), containers.end());
  pb::Acknowledgement response;
  const absl::Status status =
      ControlClient(network, task.address)
          .Call("ClearContainers", request, response, {network.startup_wait, true, &cancellation});
  if (absl::IsUnimplemented(status)) {
    return ClearStockContainers(worker, route, containers, cancellation);
  }
  if (!status.ok()) Throw(route.Explain(status));
}

}  // namespace headrace
