#include "server/worker/worker.h"

#include <algorithm>

#include "protos/peer.pb.h"
#include "server/graph/export.h"
#include "server/sockets/introductions.h"

namespace headrace {
namespace {

// MonitoredSession takes ABORTED as its cue to start over with a new session.
absl::Status UnknownSession() {
  return absl::AbortedError(
      "The session is unknown on this task: it was closed, or the task restarted");
}

}  // namespace

uint64_t RandomId() {
  uint64_t id = 0;
  while (id == 0) RandomBytes(sizeof(id)).copy(reinterpret_cast<char*>(&id), sizeof(id));
  return id;
}

Worker::Worker(const OpTable& ops, DeviceName task, std::vector<std::unique_ptr<Device>> devices,
               Dialer dialer)
    : ops_(ops),
      task_(std::move(task)),
      devices_(std::move(devices)),
      switchboard_(incarnation_, std::move(dialer),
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

std::shared_ptr<WorkerSession> Worker::OpenSession(const pb::OpenSessionRequest& request,
                                                   pb::OpenSessionResponse& response) {
  const DeviceName task = DeviceName::Parse(request.task()).TaskOnly();
  response.set_incarnation(incarnation_);
  std::vector<WorkerSession::DeviceState> states;
  for (size_t i = 0; i < devices_.size(); ++i) {
    Device& device = *devices_[i];
    const std::string name = NameOfDevice(task, i);
    states.push_back(
        {name, &device,
         request.isolate_state() ? std::make_shared<ResourceManager>(name) : shared_resources_[i],
         std::make_shared<FunctionCache>(ops_, device, request.optimize())});
    pb::DeviceAttributes& attributes = *response.add_devices();
    attributes.set_name(name);
    attributes.set_device_type(device.type());
    attributes.set_memory_limit(static_cast<int64_t>(device.allocator().limit()));
    attributes.set_incarnation(incarnation_ + i);
  }
  const std::scoped_lock lock(mutex_);
  if (activity_ == nullptr) Fail(Code::kUnavailable, "The task is shutting down");
  const auto session = std::make_shared<WorkerSession>(
      request.session(), std::move(states), request.isolate_state(), switchboard_, activity_);
  return sessions_.try_emplace(request.session(), session).first->second;
}

std::shared_ptr<WorkerSession> Worker::FindSession(uint64_t id) {
  const std::scoped_lock lock(mutex_);
  const auto it = sessions_.find(id);
  return it == sessions_.end() ? nullptr : it->second;
}

void Worker::EndSession(uint64_t session) {
  std::unique_lock lock(mutex_);
  const auto entry = sessions_.extract(session);
  const bool was_last = sessions_.empty();
  lock.unlock();
  if (!entry) return;
  entry.mapped()->Close(absl::CancelledError("The session has been closed"));
  if (!was_last) return;
  for (const std::unique_ptr<Device>& device : devices_) device->allocator().Trim();
}

void Worker::RegisterPlan(const pb::RegisterPlanRequest& request) {
  const std::shared_ptr<WorkerSession> session = FindSession(request.session());
  if (session == nullptr) Throw(UnknownSession());
  if (request.library().function_size() > 0) session->AddFunctions(request.library());
  std::deque<Graph> graphs;
  std::vector<WorkerSession::DeviceGraph> partitions;
  for (const pb::PartitionDef& partition : request.partitions()) {
    partitions.push_back(
        {partition.device(), &graphs.emplace_back(DecodePartition(partition, ops_))});
  }
  std::map<int, Route> routes;
  for (const auto& [task, route] : request.routes()) {
    routes[task] = {route.name(), route.address(), route.incarnation(), route.session()};
  }
  session->RegisterPlan(request.plan(), partitions, std::move(routes));
}

void Worker::ReleasePlan(uint64_t session, uint64_t plan) {
  if (const std::shared_ptr<WorkerSession> found = FindSession(session)) found->ReleasePlan(plan);
}

void Worker::ClearContainers(const std::vector<std::string>& containers) {
  for (const std::shared_ptr<ResourceManager>& resources : shared_resources_) {
    if (containers.empty()) resources->ClearContainer("");
    for (const std::string& container : containers) resources->ClearContainer(container);
  }
}

void Worker::Shutdown() {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<void> activity = std::move(activity_);
  const auto sessions = std::exchange(sessions_, {});
  lock.unlock();
  for (const auto& [id, session] : sessions) {
    session->Close(
        absl::UnavailableError(absl::StrCat("The task ", task_.ToString(), " is shutting down")));
  }
  switchboard_.Shutdown();
  for (const std::shared_ptr<ResourceManager>& resources : shared_resources_) resources->Clear();
}

void Worker::Join() {
  switchboard_.Join();
  quiet_->get_future().wait();
}

void Worker::OnMessage(const std::shared_ptr<Peer>& from, Message message) {
  if (message.kind == Message::Kind::kStart) return OnStart(from, std::move(message));
  const std::shared_ptr<WorkerSession> session = FindSession(message.session);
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
  auto reply = [from, session = start.session, step = start.step](TaskResult result) {
    Message done{.kind = Message::Kind::kDone,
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
  session->RunStep(start.plan, start.step, std::move(start.tensors), start.details, from->lost(),
                   std::move(reply));
}

}  // namespace headrace
