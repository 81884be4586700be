#include "server/hosting/eager_context.h"

#include <algorithm>
#include <limits>

#include "absl/container/flat_hash_set.h"
#include "kernels/limits/memory.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/peer.pb.h"
#include "server/hosting/eager_call.h"

namespace headrace {
namespace {

// A function's plan holds the state of its random ops, which a stream of single ops must not evict.
constexpr size_t kMaxFunctionPlans = 4096, kMaxOpPlans = 4096;
constexpr int64_t kNoOpId = -1;

void SetShape(std::span<const int64_t> dims, pb::TensorShapeProto& proto) {
  for (const int64_t size : dims) proto.add_dim()->set_size(size);
}

// ClusterCoordinator tells a lost parameter server from a lost worker by these words.
absl::Status NamingLostTask(const absl::Status& status) {
  const std::string_view task = Route::TaskBlamedBy(status);
  if (task.empty()) return status;
  return {status.code(),
          absl::StrCat("GRPC error information from remote target ", task, ": ", status.message())};
}

}  // namespace

struct EagerContext::Epoch {
  Epoch(Worker& worker, const std::vector<ClusterSpec::Task>& visible, TaskClient::Options options)
      : tasks(visible), view(worker, visible, std::move(options)) {}

  const std::vector<ClusterSpec::Task> tasks;
  const ClusterView view;
  PlanCache functions{kMaxFunctionPlans};
  PlanCache ops{kMaxOpPlans};
};

struct EagerContext::Job {
  PlanCache& cache() const { return call.is_function ? epoch->functions : epoch->ops; }

  std::shared_ptr<Epoch> epoch;
  EagerCall call;
  const pb::Operation& operation;
  std::vector<int> outputs;
  pb::QueueResponse& response;
  Master::Token token;
  Done done = nullptr;  // Once it has been called, `operation` and `response` are gone.
  std::shared_ptr<const Plan> plan = nullptr;
};

EagerContext::EagerContext(Master& master, const pb::CreateContextRequest& request,
                           bool own_addresses)
    : Tenant(master.NewTenantNumber()),
      master_(master),
      id_(request.context_id()),
      config_(request.server_def().default_session_config()),
      own_addresses_(own_addresses),
      view_id_(request.context_view_id()) {
  std::vector<ClusterSpec::Task> tasks =
      VisibleTasks(request.server_def(), request.cluster_device_attributes());
  task_ = tasks[0].name;
  usage().own_idle_limit = static_cast<int>(
      std::clamp<int64_t>(request.keep_alive_secs(), 0, std::numeric_limits<int>::max()));
  pb::OpenSessionRequest open;
  open.set_session(id_);
  open.set_task(task_.ToString());
  // Shared state is filed under the task's own name.
  open.set_isolate_state(config_.isolate_session_state() || task_ != master.worker().task());
  open.set_optimize(OptimizerOptionsOf(config_.graph_options()).has_value());
  pb::OpenSessionResponse opened;
  state_ = master.worker().OpenSession(open, opened);
  for (const WorkerSession::DeviceState& device : state_->devices()) {
    device.resources->GetOrCreate<KeptValues>(KeptValues::HandleIn(*device.resources, id_),
                                              [&] { return values_; });
  }
  // The client's own copies of tensors between tasks are transfers of this step.
  master.worker().stock().exchange().Open(id_, number());
  epoch_ = NewEpoch(std::move(tasks));
}

EagerContext::~EagerContext() = default;

void EagerContext::Close(const absl::Status& cause) {
  Tenant::Close(cause);
  master_.worker().stock().exchange().CloseAllOf(number());
  for (const WorkerSession::DeviceState& device : state_->devices()) {
    device.resources->Remove(KeptValues::HandleIn(*device.resources, id_));
  }
  values_->Clear();
  master_.worker().EndSession(id_);
}

std::vector<ClusterSpec::Task> EagerContext::VisibleTasks(
    const pb::ServerDef& server,
    const google::protobuf::RepeatedPtrField<pb::DeviceAttributes>& devices) const {
  absl::flat_hash_set<std::string> listed;
  for (const pb::DeviceAttributes& device : devices) {
    listed.insert(DeviceName::Parse(device.name()).TaskOnly().ToString());
  }
  absl::flat_hash_map<std::string, std::string> addresses;
  if (own_addresses_) {
    for (const auto& [name, address] : master_.cluster().tasks())
      addresses[name.ToString()] = address;
  }
  std::vector<ClusterSpec::Task> visible;
  for (const auto& [name, address] : ClusterView::TasksOf(server, master_)) {
    if (!visible.empty() && !listed.empty() && !listed.contains(name.ToString())) continue;
    visible.push_back({name, addresses.try_emplace(name.ToString(), address).first->second});
  }
  return visible;
}

std::shared_ptr<EagerContext::Epoch> EagerContext::NewEpoch(
    std::vector<ClusterSpec::Task> tasks) const {
  return std::make_shared<Epoch>(
      master_.worker(), tasks,
      TaskClient::Options{
          .lease_seconds = master_.lease_seconds(), .functions_per_plan = true, .context = id_});
}

std::shared_ptr<EagerContext::Epoch> EagerContext::epoch() {
  const std::scoped_lock lock(mutex_);
  return epoch_;
}

int EagerContext::num_nodes() {
  int count = 0;
  for (const std::shared_ptr<const Plan>& plan : plans()) count += plan->num_nodes();
  return count;
}

std::vector<std::shared_ptr<const Plan>> EagerContext::plans() { return epoch()->functions.All(); }

void EagerContext::Renew() { epoch()->view.tasks().Renew(); }

uint64_t EagerContext::view_id() {
  const std::scoped_lock lock(mutex_);
  return view_id_;
}

void EagerContext::Update(const pb::UpdateContextRequest& request) {
  std::shared_ptr<Epoch> other;  // The old one is destroyed after the lock is released.
  if (request.cluster_device_attributes_size() > 0) {
    std::vector<ClusterSpec::Task> tasks =
        VisibleTasks(request.server_def(), request.cluster_device_attributes());
    Require(tasks[0].name == task_, "An update cannot rename the task ", task_.ToString());
    other = NewEpoch(std::move(tasks));
  }
  const std::scoped_lock lock(mutex_);
  Require(request.context_view_id() == view_id_ + 1, "The eager context is at view ", view_id_,
          ", so it cannot be updated to view ", request.context_view_id());
  ++view_id_;
  if (other != nullptr) std::swap(epoch_, other);
}

void EagerContext::ListDevices(
    google::protobuf::RepeatedPtrField<pb::DeviceAttributes>& devices) const {
  for (size_t i = 0; i < state_->devices().size(); ++i) {
    master_.worker().Describe(task_, i, *devices.Add());
  }
}

void EagerContext::Register(const pb::QueueItem::RegisterFunction& function) {
  pb::FunctionDefLibrary own;
  *own.add_function() = function.function_def();
  const std::string& name = function.function_def().signature().name();
  Library added, called;
  added.Add(own);
  called.Add(function.library());
  added.Merge(called);
  const std::scoped_lock lock(mutex_);
  if (function.is_component_function()) {
    components_[name] = std::make_shared<const Library>(std::move(added));
  } else {
    library_ = Merged(*library_, added);
  }
}

// A dataset that calls the function holds on to it.
void EagerContext::Remove(const std::string& function) {
  const std::shared_ptr<Epoch> current = epoch();
  const std::string prefix = EagerCall::KeyPrefix(function);
  current->functions.ForgetIf([&](const std::string& key) { return key.starts_with(prefix); });
  // An op's key has its attrs. One that has a function among them is cheap to plan again.
  current->ops.ForgetIf([&](const std::string& key) {
    return key.find(function, key.find(';')) != std::string::npos;
  });
  const std::scoped_lock lock(mutex_);
  components_.erase(function);
  if (library_->Find(function) == nullptr) return;
  auto rest = std::make_shared<Library>(*library_);
  rest->Remove(function);
  library_ = std::move(rest);
}

void EagerContext::Apply(const pb::QueueItem& item) {
  switch (item.item_case()) {
    case pb::QueueItem::kHandleToDecref:
      return values_->Release(
          {item.handle_to_decref().op_id(), item.handle_to_decref().output_num()});
    case pb::QueueItem::kSendTensor:
      for (int i = 0; i < item.send_tensor().tensors_size(); ++i) {
        const MemoryGuard guard;
        values_->Put({item.send_tensor().op_id(), i}, DecodeTensor(item.send_tensor().tensors(i)));
      }
      return;
    case pb::QueueItem::kRegisterFunction:
      return Register(item.register_function());
    case pb::QueueItem::kRemoveFunction:
      return Remove(item.remove_function().function_name());
    case pb::QueueItem::kCleanupFunction:
      if (static_cast<uint64_t>(item.cleanup_function().step_id()) == id_) return;
      return master_.worker().stock().exchange().Close(item.cleanup_function().step_id());
    case pb::QueueItem::kSyncRemoteExecutorForStream:
      return;  // Each item is done before the next begins.
    case pb::QueueItem::kSendPackedHandle:
      Fail(Code::kUnimplemented, "Packed tensors, which TPUStrategy uses, are not supported");
    default:
      Fail(Code::kInvalidArgument, "An item of the queue is empty, or of an unknown kind");
  }
}

// A _Send or a _Recv by itself.
void EagerContext::Transfer(const pb::Operation& operation, pb::QueueResponse& response,
                            const Master::Token& token, Done done) {
  StockLink& link = master_.worker().stock();
  const bool sends = operation.name() == "_Send";
  StockEdge edge;
  const absl::Status status = Catch([&] {
    const std::shared_ptr<Epoch> current = epoch();
    EagerCall call(operation, current->view, *values_);
    Attrs& attrs = call.callee.attrs;
    attrs.Set(kStockPeerAttr, current->view.AddressOf(attrs.Get<std::string>("send_device")));
    edge = StockEdge::Of(attrs);
    if (!sends) return;
    Require(call.arguments.size() == 1 && !call.arguments[0].is_remote,
            "_Send takes one tensor of this task");
    link.exchange().Put(id_, edge.Key(), std::move(call.feeds[0]));
  });
  if (sends || !status.ok()) return done(status);
  link.Fetch(edge.sender, id_, edge.Key(), token,
             [values = values_, id = operation.id(), &response, done = std::move(done)](
                 const absl::Status& failure, Tensor value) mutable {
               if (!failure.ok()) return done(NamingLostTask(failure));
               if (!value.valid()) return done(absl::InvalidArgumentError("_Recv got no value"));
               SetShape(value.shape().dims(), *response.add_shape());
               values->Put({id, 0}, std::move(value));
               done(absl::OkStatus());
             });
}

void EagerContext::Run(const pb::Operation& operation, std::vector<int> outputs,
                       pb::QueueResponse& response, const Master::Token& token, Done done) {
  if (operation.name() == "_Send" || operation.name() == "_Recv") {
    return Transfer(operation, response, token, std::move(done));
  }
  std::shared_ptr<Job> job;
  std::string key;
  const absl::Status status = Catch([&] {
    const std::shared_ptr<Epoch> current = epoch();
    job = std::make_shared<Job>(current, EagerCall(operation, current->view, *values_), operation,
                                std::move(outputs), response, token);
    key = job->call.Key();
  });
  if (!status.ok()) return done(master_.steps().CountRefusal(status).status);
  job->done = std::move(done);
  Launch(job, std::move(key));
}

std::shared_ptr<const Plan> EagerContext::MakePlan(const Job& job) {
  job.token->ThrowIfCancelled();
  const EagerCall& call = job.call;
  std::unique_lock lock(mutex_);
  const auto component = components_.find(call.callee.name);
  const std::shared_ptr<const Library> library =
      component == components_.end() ? library_ : Merged(*component->second, *library_);
  lock.unlock();
  if (call.is_function && library->Find(call.callee.name) == nullptr) {
    // ClusterCoordinator takes these words to mean that the worker has been replaced.
    Fail(Code::kNotFound, "'", call.callee.name,
         "' is neither a type of a primitive operation nor a name of a function registered on ",
         task_.ToString());
  }
  size_t num_results = 0;
  Graph graph = call.BuildGraph(master_.worker().ops(), *library, job.epoch->view, id_,
                                config_.allow_soft_placement(), *job.token, num_results);
  return job.epoch->view.MakePlan(call.callee.name, std::move(graph), num_results, *library,
                                  OptimizerOptionsOf(config_.graph_options()), job.token);
}

void EagerContext::Launch(const std::shared_ptr<Job>& job, std::string key) {
  std::optional<uint64_t> stock_step;
  if (job->call.is_component) {
    stock_step = job->operation.func_step_id();
    Exchange& exchange = master_.worker().stock().exchange();
    exchange.Open(*stock_step, number());
    if (closed()->cancelled()) exchange.Close(*stock_step);
  }
  job->plan = job->cache().Find(key);
  Master::PlanBuilder build;
  if (job->plan == nullptr) {
    build = [self = shared_from_this(), job, key = std::move(key)] {
      return job->plan = job->cache().FindOrBuild(key, [&] { return self->MakePlan(*job); });
    };
  }
  StepCallback done = [this, job](StepResult result) {
    if (result.status.ok()) {
      result.status = Catch([&] { KeepResults(*job, std::move(result.fetches)); });
    }
    Finish(*job, result.status);
  };
  master_.RunPlan(shared_from_this(), job->plan, std::move(build), std::move(job->call.feeds),
                  nullptr, stock_step, job->token, std::move(done));
}

void EagerContext::KeepResults(const Job& job, std::vector<Tensor> results) {
  Require(job.outputs.empty() || job.outputs.size() == results.size(), "'", job.call.callee.name,
          "' has ", results.size(), " results, but the request numbers ", job.outputs.size());
  for (size_t i = 0; i < results.size(); ++i) {
    const DeviceInfo& device = *job.plan->fetch_devices()[i];
    if (job.call.is_function) job.response.add_device(device.name);
    if (device.task != 0) {
      SetShape(results[i].flat<int64_t>(), *job.response.add_shape());
    } else if (job.operation.id() == kNoOpId) {
      EncodeTensor(results[i], *job.response.add_tensor());
    } else {
      SetShape(results[i].shape().dims(), *job.response.add_shape());
      values_->Put({job.operation.id(), job.outputs.empty() ? i : job.outputs[i]},
                   std::move(results[i]));
    }
  }
}

void EagerContext::Finish(Job& job, const absl::Status& status) {
  if (status.ok()) return job.done(status);
  if (job.call.is_component && static_cast<uint64_t>(job.operation.func_step_id()) != id_) {
    master_.worker().stock().exchange().Fail(job.operation.func_step_id(), status);
  }
  // A task that has lost its part of the plans may yet take new ones.
  if (absl::IsAborted(status) && !Route::TaskBlamedBy(status).empty() && !job.call.is_component) {
    std::shared_ptr<Epoch> fresh;
    Catch([&] { fresh = NewEpoch(job.epoch->tasks); }).IgnoreError();
    const std::scoped_lock lock(mutex_);
    if (fresh != nullptr && epoch_ == job.epoch) epoch_ = fresh;
  }
  job.done(NamingLostTask(status));
}

}  // namespace headrace
