#include "server/worker/worker.h"

#include <algorithm>

#include "kernels/limits/memory.h"
#include "protos/peer.pb.h"
#include "server/graph/export.h"
#include "server/sockets/introductions.h"

namespace headrace {
namespace {

// MonitoredSession takes ABORTED as its cue to start over with a new session.
absl::Status UnknownSession() {
  return absl::AbortedError(
      "The session is unknown on this task: it was closed, the task restarted, or its master was "
      "silent for too long");
}

}  // namespace

uint64_t RandomId() {
  uint64_t id = 0;
  while (id == 0) RandomBytes(sizeof(id)).copy(reinterpret_cast<char*>(&id), sizeof(id));
  return id;
}

Worker::Worker(const OpTable& ops, DeviceName task, std::vector<std::unique_ptr<Device>> devices,
               Network network)
    : ops_(ops),
      task_(std::move(task)),
      devices_(std::move(devices)),
      network_(std::move(network)),
      switchboard_(task_.ToString(), incarnation_, network_,
                   [this](const std::shared_ptr<Peer>& from, Message message) {
                     OnMessage(from, std::move(message));
                   }) {
  for (size_t i = 0; i < devices_.size(); ++i) {
    shared_resources_.push_back(std::make_shared<ResourceManager>(NameOfDevice(task_, i)));
  }
}

std::string Worker::NameOfDevice(const DeviceName& task, size_t position) const {
  DeviceName name = task;
  name.type = devices_[position]->type();
  name.index = std::count_if(devices_.begin(), devices_.begin() + position,
                             [&](const auto& device) { return device->type() == name.type; });
  return name.ToString();
}

void Worker::Describe(const DeviceName& task, size_t position,
                      pb::DeviceAttributes& attributes) const {
  Device& device = *devices_[position];
  attributes.set_name(NameOfDevice(task, position));
  attributes.set_device_type(device.type());
  attributes.set_memory_limit(static_cast<int64_t>(device.allocator().limit()));
  attributes.set_incarnation(incarnation_ + position);
}

std::shared_ptr<WorkerSession> Worker::NewSession(const pb::OpenSessionRequest& request) {
  if (request.context() != 0) {
    std::shared_ptr<WorkerSession> context = FindSession(request.context());
    if (context != nullptr) return std::make_shared<WorkerSession>(request.session(), context);
    Fail(Code::kAborted,
         "The eager context is unknown there: it was closed, or the task restarted");
  }
  const DeviceName task =
      request.task().empty() ? task_ : DeviceName::Parse(request.task()).TaskOnly();
  std::vector<WorkerSession::DeviceState> states;
  for (size_t i = 0; i < devices_.size(); ++i) {
    Device& device = *devices_[i];
    const std::string name = NameOfDevice(task, i);
    states.push_back(
        {name, &device,
         request.isolate_state() ? std::make_shared<ResourceManager>(name) : shared_resources_[i],
         std::make_shared<FunctionCache>(ops_, device, request.optimize())});
  }
  const std::scoped_lock lock(mutex_);
  // A session's memory is free only once its last step has let go of it.
  const std::shared_ptr<void> activity(
      nullptr, [worker = activity_, garbage = has_garbage_](void*) { *garbage = true; });
  return std::make_shared<WorkerSession>(request.session(), std::move(states),
                                         request.isolate_state(), switchboard_, stock_, activity);
}

std::shared_ptr<WorkerSession> Worker::OpenSession(const pb::OpenSessionRequest& request,
                                                   pb::OpenSessionResponse& response) {
  const Entry entry = {NewSession(request), static_cast<int>(request.lease_seconds())};
  const DeviceName task = DeviceName::Parse(entry.session->devices()[0].name).TaskOnly();
  response.set_incarnation(incarnation_);
  for (size_t i = 0; i < devices_.size(); ++i) Describe(task, i, *response.add_devices());
  const std::scoped_lock lock(mutex_);
  if (activity_ == nullptr) Throw(ShuttingDown());
  return sessions_.try_emplace(request.session(), entry).first->second.session;
}

std::shared_ptr<WorkerSession> Worker::FindSession(uint64_t id) {
  const std::scoped_lock lock(mutex_);
  const auto it = sessions_.find(id);
  return it == sessions_.end() ? nullptr : it->second.session;
}

void Worker::EndSession(uint64_t session) {
  std::unique_lock lock(mutex_);
  const auto entry = sessions_.extract(session);
  lock.unlock();
  if (!entry) return;
  entry.mapped().session->Close(absl::AbortedError("The session has been closed on this task"));
}

void Worker::Renew(uint64_t session) {
  const std::scoped_lock lock(mutex_);
  if (const auto it = sessions_.find(session); it != sessions_.end())
    it->second.seconds_unrenewed = 0;
}

void Worker::Tidy() {
  stock_.caller().Tick();
  std::vector<uint64_t> lapsed;
  std::unique_lock lock(mutex_);
  for (auto& [id, entry] : sessions_) {
    entry.session->DropOrphans();
    // A renewal may be stuck behind a large tensor. A step ends with its master's link anyway.
    if (entry.session->num_running() > 0) entry.seconds_unrenewed = 0;
    if (entry.lease_seconds > 0 && ++entry.seconds_unrenewed > entry.lease_seconds) {
      lapsed.push_back(id);
    }
  }
  const bool trim = has_garbage_->exchange(false);
  lock.unlock();
  for (const uint64_t id : lapsed) EndSession(id);
  if (!trim) return;
  for (const std::unique_ptr<Device>& device : devices_) device->allocator().Trim();
}

bool Worker::HasRunningSteps() {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(
      sessions_, [](const auto& entry) { return entry.second.session->num_running() > 0; });
}

absl::Status Worker::ShuttingDown() const {
  return absl::UnavailableError(absl::StrCat("The task ", task_.ToString(), " is shutting down"));
}

void Worker::RegisterPlan(const pb::RegisterPlanRequest& request) {
  const std::shared_ptr<WorkerSession> session = FindSession(request.session());
  if (session == nullptr) Throw(UnknownSession());
  std::shared_ptr<Library> own_functions;
  if (session->is_for_context()) {
    own_functions = std::make_shared<Library>();
    own_functions->Add(request.library());
  } else if (request.library().function_size() > 0) {
    session->AddFunctions(request.library());
  }
  std::deque<Graph> graphs;
  std::vector<WorkerSession::DeviceGraph> partitions;
  for (const pb::PartitionDef& partition : request.partitions()) {
    const MemoryGuard guard;
    partitions.push_back(
        {partition.device(), &graphs.emplace_back(DecodePartition(partition, ops_))});
  }
  std::map<int, Route> routes;
  for (const auto& [task, route] : request.routes()) {
    routes[task] = {route.name(), route.address(), route.incarnation(), route.session()};
  }
  session->RegisterPlan(request.plan(), partitions, std::move(routes), own_functions);
}

void Worker::ReleasePlan(uint64_t session, uint64_t plan) {
  if (const std::shared_ptr<WorkerSession> found = FindSession(session)) found->ReleasePlan(plan);
}

void Worker::ClearContainers(const std::vector<std::string>& containers) {
  for (const std::shared_ptr<ResourceManager>& resources : shared_resources_) {
    if (containers.empty()) resources->ClearContainer("");
    for (const std::string& container : containers) resources->ClearContainer(container);
  }
  *has_garbage_ = true;
}

void Worker::Shutdown() {
  StopServing();
  std::unique_lock lock(mutex_);
  const std::shared_ptr<void> activity = std::move(activity_);
  const auto sessions = std::exchange(sessions_, {});
  lock.unlock();
  for (const auto& [id, entry] : sessions) entry.session->Close(ShuttingDown());
  switchboard_.Shutdown();
  stock_.caller().Shutdown();
  for (const std::shared_ptr<ResourceManager>& resources : shared_resources_) resources->Clear();
}

void Worker::Join() {
  switchboard_.Join();
  stock_.caller().Join();
  quiet_->get_future().wait();
}

void Worker::OnMessage(const std::shared_ptr<Peer>& from, Message message) {
  if (message.kind == Message::Kind::kStart) return OnStart(from, std::move(message));
  if (message.kind == Message::Kind::kRenew) return Renew(message.session);
  if (message.kind == Message::Kind::kFetch) return stock_.Serve(from, message);
  const std::shared_ptr<WorkerSession> session = FindSession(message.session);
  if (message.kind == Message::Kind::kInspect) {
    if (session == nullptr) return from->Answer(message, "");
    return session->Inspect(
        message.step, message.edge == 1,
        [from, message](const std::string& report) { from->Answer(message, report); });
  }
  if (session == nullptr) return;
  const bool may_come_first =
      message.kind == Message::Kind::kTensor || message.kind == Message::Kind::kOffer;
  const std::shared_ptr<Step> step =
      may_come_first ? session->OpenStep(message.step) : session->FindStep(message.step);
  if (step == nullptr) return;
  if (message.kind != Message::Kind::kAbort) return step->OnTransfer(from, std::move(message));
  step->cancellation()->Cancel(message.status.ok() ? absl::CancelledError() : message.status);
}

void Worker::OnStart(const std::shared_ptr<Peer>& from, Message start) {
  auto reply = [this, from, session = start.session, step = start.step](TaskResult result) {
    const bool is_about_task = !result.status.ok() && (result.status == UnknownSession() ||
                                                       result.status == ShuttingDown());
    Message done{.kind = is_about_task ? Message::Kind::kRefused : Message::Kind::kDone,
                 .session = session,
                 .step = step,
                 .status = std::move(result.status),
                 .tensors = std::move(result.fetches),
                 .details = std::move(result.observed)};
    const absl::Status sent = Catch([&] { from->SendNow(done); });
    if (!sent.ok())
      from->SendNow({.kind = done.kind, .session = session, .step = step, .status = sent});
  };
  const std::shared_ptr<WorkerSession> session = FindSession(start.session);
  if (session == nullptr) return reply({.status = UnknownSession()});
  // Without its master, a step has nobody to stop it or to hear its result.
  std::shared_ptr<CancellationToken> abort = from->lost();
  if (!start.status.ok() || !serving_) {  // It still has to fail here, for values that may follow.
    abort = std::make_shared<CancellationToken>();
    abort->Cancel(start.status.ok() ? ShuttingDown() : start.status);
  }
  session->RunStep(start.plan, start.step, std::move(start.tensors), start.details,
                   std::move(abort), std::move(reply));
}

}  // namespace headrace
