#include "server/worker/worker_session.h"

#include <algorithm>

#include "kernels/limits/memory.h"
#include "server/graph/partition.h"

namespace headrace {
namespace {

constexpr size_t kMaxFailedSteps = 4096;

absl::Status SessionClosed() {
  return absl::AbortedError("The session has been closed on this task");
}

// Each step that runs out of memory may leave a little state behind. Past this, none may start.
bool IsFarOverMemoryLimit() {
  return MemoryInUse() > MemoryLimit() + std::max(MemoryLimit() / 32, size_t{8} << 20);
}

void AddStockEdges(const BoundGraph& bound, TaskPlan& plan) {
  for (int i = 0; bound.has_transfers && i < bound.size(); ++i) {
    const Node& node = bound.graph[i];
    const bool is_transfer = node.role == Role::kSend || node.role == Role::kRecv;
    if (!is_transfer || !node.info->attrs.Has(kStockPeerAttr)) continue;
    plan.stock_edges[bound.operations[i].operand] =
        StockEdge::Of(node.info->attrs, bound.frames, bound.frames.input_frame[i]);
  }
}

}  // namespace

WorkerSession::WorkerSession(uint64_t id, std::vector<DeviceState> devices, bool owns_resources,
                             Switchboard& switchboard, StockLink& stock,
                             std::shared_ptr<void> activity)
    : activity_(std::move(activity)),
      id_(id),
      devices_(std::move(devices)),
      owns_resources_(owns_resources),
      switchboard_(switchboard),
      stock_(stock) {}

WorkerSession::WorkerSession(uint64_t id, std::shared_ptr<WorkerSession> context)
    : id_(id),
      devices_(context->devices_),
      owns_resources_(false),
      switchboard_(context->switchboard_),
      stock_(context->stock_),
      context_(std::move(context)) {}

void WorkerSession::SetLibrary(std::shared_ptr<const Library> library) {
  for (const DeviceState& device : devices_) device.functions->SetLibrary(library);
}

void WorkerSession::AddFunctions(const pb::FunctionDefLibrary& functions) {
  Library added;
  added.Add(functions);
  const std::scoped_lock lock(mutex_);
  library_ = Merged(*library_, added);
  SetLibrary(library_);
}

void WorkerSession::RegisterPlan(uint64_t id, const std::vector<DeviceGraph>& partitions,
                                 std::map<int, Route> routes,
                                 const std::shared_ptr<const Library>& library) {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<KernelCache> kernels = kernels_;
  lock.unlock();
  if (kernels == nullptr) Throw(SessionClosed());

  const auto plan = std::make_shared<TaskPlan>(TaskPlan{.routes = std::move(routes)});
  for (const auto& [name, graph] : partitions) {
    const auto device = std::ranges::find(devices_, name, &DeviceState::name);
    Require(device != devices_.end(), "This task has no device ", name);
    std::shared_ptr<FunctionCache> functions = device->functions;
    if (library != nullptr) {
      functions = functions->With(library);
      plan->endings.emplace_back(nullptr,
                                 [functions](void*) { functions->Clear(); });  // As FreeState.
    }
    const Context context{
        .device = device->device, .resources = device->resources, .functions = functions};
    const MemoryGuard guard;
    plan->parts.push_back(
        {context, name, std::make_shared<Executor>(*graph, device->device->type(), *kernels)});
    AddStockEdges(plan->parts.back().executor->bound(), *plan);
  }
  lock.lock();
  if (kernels_ == nullptr) Throw(SessionClosed());
  plans_[id] = plan;
}

void WorkerSession::ReleasePlan(uint64_t id) {
  decltype(plans_)::node_type released;  // Destroyed after the lock is released.
  const std::scoped_lock lock(mutex_);
  released = plans_.extract(id);
}

std::shared_ptr<Step> WorkerSession::OpenStep(uint64_t id) {
  const std::scoped_lock lock(mutex_);
  if (kernels_ == nullptr || failed_.contains(id)) return nullptr;
  std::shared_ptr<Step>& step = steps_[id];
  if (step == nullptr) step = Step::Create(id_, id, stock_);
  return step;
}

std::shared_ptr<Step> WorkerSession::FindStep(uint64_t id) {
  const std::scoped_lock lock(mutex_);
  const auto it = steps_.find(id);
  return it == steps_.end() ? nullptr : it->second;
}

void WorkerSession::RunStep(uint64_t plan_id, uint64_t id, std::vector<Tensor> feeds,
                            const std::string& observe, std::shared_ptr<CancellationToken> abort,
                            TaskCallback done) {
  const std::shared_ptr<Step> step = OpenStep(id);
  if (step == nullptr || !step->TryClaim()) return done({.status = SessionClosed()});
  std::unique_lock lock(mutex_);
  const auto it = plans_.find(plan_id);
  std::shared_ptr<const TaskPlan> plan = it == plans_.end() ? nullptr : it->second;
  ++num_running_;
  newest_started_ = std::max(newest_started_, id);
  lock.unlock();

  auto finish = [self = shared_from_this(), id, done = std::move(done),
                 watch = CancellationWatch(std::move(abort), step->cancellation())](
                    TaskResult result) mutable {
    self->EndStep(id, !result.status.ok());
    done(std::move(result));
  };
  CancellationToken& cancellation = *step->cancellation();
  if (plan == nullptr) cancellation.Cancel(SessionClosed());
  if (IsFarOverMemoryLimit()) {
    cancellation.Cancel(absl::ResourceExhaustedError(
        "The task's state fills its memory (--memory-limit). Close sessions or reset containers"));
  }
  if (cancellation.cancelled()) return finish({.status = cancellation.cause()});
  step->Start(std::move(plan), std::move(feeds), observe, switchboard_, std::move(finish));
}

void WorkerSession::Inspect(uint64_t step, bool settle, ReportCallback done) {
  const std::shared_ptr<Step> found = FindStep(step);
  found != nullptr ? found->Inspect(settle, std::move(done)) : done("");
}

int WorkerSession::num_running() {
  const std::scoped_lock lock(mutex_);
  return num_running_;
}

// Steps start in about the order of their numbers, so one that a later one has long overtaken never
// will.
void WorkerSession::DropOrphans() {
  constexpr int kPatienceSeconds = 60;
  const std::scoped_lock lock(mutex_);
  auto earlier = std::exchange(seconds_overtaken_, {});
  absl::erase_if(steps_, [&](const auto& entry) {
    const auto& [id, step] = entry;
    if (id >= newest_started_ || step->claimed()) return false;
    const bool is_orphan =
        (seconds_overtaken_[id] = earlier[id] + 1) > kPatienceSeconds && step->TryClaim();
    if (is_orphan) NoteFailure(id);
    return is_orphan;
  });
}

void WorkerSession::NoteFailure(uint64_t id) {
  if (failed_.insert(id).second) failed_in_order_.push_back(id);
  if (failed_in_order_.size() <= kMaxFailedSteps) return;
  failed_.erase(failed_in_order_.front());
  failed_in_order_.pop_front();
}

void WorkerSession::EndStep(uint64_t id, bool failed) {
  std::unique_lock lock(mutex_);
  const auto ended = steps_.extract(id);
  if (failed) NoteFailure(id);
  const bool was_last = --num_running_ == 0 && kernels_ == nullptr;
  lock.unlock();
  if (was_last) FreeState();
}

void WorkerSession::Close(const absl::Status& cause) {
  std::unique_lock lock(mutex_);
  auto kernels = std::exchange(kernels_, nullptr);
  auto plans = std::exchange(plans_, {});
  const auto steps = std::exchange(steps_, {});
  const bool idle = num_running_ == 0;
  lock.unlock();
  for (const auto& [id, step] : steps) step->cancellation()->Cancel(cause);
  if (idle) FreeState();
}

// Resources and functions may hold each other through a Context, so neither would go by itself.
void WorkerSession::FreeState() {
  if (context_ != nullptr) return;
  for (const DeviceState& device : devices_) {
    device.functions->Clear();
    if (owns_resources_) device.resources->Clear();
  }
}

}  // namespace headrace
