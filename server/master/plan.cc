#include "server/master/plan.h"

#include <atomic>

#include "protos/config.pb.h"
#include "protos/status.pb.h"
#include "server/exec/watch.h"
#include "server/graph/export.h"
#include "server/master/summaries.h"

namespace headrace {
namespace {

uint64_t NewId() {
  static std::atomic<uint64_t> last = RandomId() >> 2;
  return ++last;
}

}  // namespace

// Collects one step's results from its tasks.
class Plan::Execution {
 public:
  Execution(std::shared_ptr<const Plan> plan, uint64_t step, StepOptions options, StepCallback done)
      : plan_(std::move(plan)),
        step_(step),
        options_(std::move(options)),
        done_(std::move(done)),
        pending_(plan_->shares_.size()) {
    fetches_.resize(plan_->fetch_devices_.size());
  }
  ~Execution() {
    for (const Share& share : plan_->shares_) (*plan_->tasks_)[share.task].EndStep(step_);
  }

  const std::shared_ptr<CancellationToken>& abort() const { return abort_; }

  void OnTaskDone(const Share& share, TaskResult result) {
    if (result.status.ok() && result.fetches.size() != share.fetches.size()) {
      result.status = absl::InternalError("A task returned the wrong number of tensors");
    }
    // Only the master stops tasks, so the first failure to arrive is not the echo of another.
    if (!result.status.ok()) abort_->Cancel(result.status);
    // Recovery from a lost task should not wait for a long kernel on another.
    const bool is_urgent = absl::IsUnavailable(result.status) || absl::IsAborted(result.status);
    std::unique_lock lock(mutex_);
    for (size_t i = 0; result.status.ok() && i < share.fetches.size(); ++i) {
      fetches_[share.fetches[i]] = std::move(result.fetches[i]);
    }
    observed_ += result.observed;  // Joining serialized messages merges them.
    if (--pending_ == 0 || is_urgent) Reply(lock);
  }

  void Abandon(const absl::Status& cause) {
    abort_->Cancel(cause);
    std::unique_lock lock(mutex_);
    Reply(lock);
  }

  // Ends with the step.
  CancellationWatch watch;

 private:
  void Reply(std::unique_lock<std::mutex>& lock) {
    StepCallback done = std::exchange(done_, nullptr);
    if (done == nullptr) return;
    StepResult result{.status = abort_->cause()};
    if (result.status.ok()) result.fetches = std::move(fetches_);
    lock.unlock();
    if (result.status.ok()) result.status = Catch([&] { result.metadata = Metadata(); });
    done(std::move(result));
  }

  std::shared_ptr<pb::RunMetadata> Metadata() const {
    if (options_ == nullptr) return nullptr;
    auto metadata = std::make_shared<pb::RunMetadata>();
    if (!metadata->ParseFromString(observed_)) {
      Fail(Code::kResourceExhausted,
           "What was traced or watched is over protobuf's limit of 2 GiB");
    }
    if (options_->has_watch()) TrimWatchResult(options_->watch(), *metadata->mutable_watched());
    for (size_t i = 0; options_->output_partition_graphs() && i < plan_->partitions_.size(); ++i) {
      ExportGraphDef(plan_->partitions_[i].graph, *metadata->add_partition_graphs());
    }
    return metadata;
  }

  const std::shared_ptr<const Plan> plan_;
  const uint64_t step_;
  const StepOptions options_;
  const std::shared_ptr<CancellationToken> abort_ = std::make_shared<CancellationToken>();

  std::mutex mutex_;
  StepCallback done_;
  size_t pending_;
  std::vector<Tensor> fetches_;
  std::string observed_;
};

Plan::Plan(std::string name, std::shared_ptr<TaskSet> tasks, std::vector<Partition> partitions,
           size_t num_fetches)
    : name_(std::move(name)),
      tasks_(std::move(tasks)),
      id_(NewId()),
      partitions_(std::move(partitions)),
      fetch_devices_(num_fetches) {
  for (const Partition& partition : partitions_) {
    const int task = partition.device->task;
    if (shares_.empty() || shares_.back().task != task) shares_.push_back({task});
    Share& share = shares_.back();
    share.partitions.push_back(&partition);
    share.feeds.insert(share.feeds.end(), partition.feeds.begin(), partition.feeds.end());
    share.fetches.insert(share.fetches.end(), partition.fetches.begin(), partition.fetches.end());
    for (const int fetch : partition.fetches) fetch_devices_[fetch] = partition.device;
  }
}

Plan::~Plan() {
  for (const Share& share : shares_) (*tasks_)[share.task].ReleasePlan(id_);
}

std::map<int, Route> Plan::RoutesOf(const Share& share) const {
  std::map<int, Route> routes;
  for (const Partition* partition : share.partitions) {
    for (const Node& node : partition->graph.nodes) {
      if (node.role != Role::kSend && node.role != Role::kRecv) continue;
      const int task = static_cast<int>(node.info->attr<int64_t>(kPeerTaskAttr));
      if (task != share.task) routes.try_emplace(task, (*tasks_)[task].route());
    }
  }
  return routes;
}

std::shared_ptr<const Plan> Plan::Register(std::string name, std::shared_ptr<TaskSet> tasks,
                                           std::vector<Partition> partitions, size_t num_fetches,
                                           const Library& library, BlockingPool& pool,
                                           CancellationToken& cancellation) {
  const std::shared_ptr<const Plan> plan(
      new Plan(std::move(name), std::move(tasks), std::move(partitions), num_fetches));
  ForEachBlocking(pool, plan->shares_.size(), [&](size_t i) {
    const Share& share = plan->shares_[i];
    (*plan->tasks_)[share.task].RegisterPlan(plan->id_, share.partitions, plan->RoutesOf(share),
                                             library, cancellation);
  });
  return plan;
}

std::vector<TaskClient*> Plan::tasks() const {
  std::vector<TaskClient*> tasks;
  tasks.reserve(shares_.size());
  for (const Share& share : shares_) tasks.push_back(&(*tasks_)[share.task]);
  return tasks;
}

void Plan::Describe(pb::PlanStatus& status) const {
  status.set_name(name_);
  SummarizePartitions(partitions_, status);
}

int Plan::num_nodes() const {
  int count = 0;
  for (const Partition& partition : partitions_) count += partition.graph.size();
  return count;
}

uint64_t Plan::NewStepId() { return NewId(); }

void Plan::Run(uint64_t step_id, std::vector<Tensor> feeds, StepOptions options,
               std::shared_ptr<CancellationToken> cancellation, StepCallback done) const {
  last_run_.store(std::chrono::steady_clock::now(), std::memory_order_relaxed);
  const auto execution =
      std::make_shared<Execution>(shared_from_this(), step_id, options, std::move(done));
  execution->watch = CancellationWatch(
      std::move(cancellation), [weak = std::weak_ptr(execution)](const absl::Status& cause) {
        if (const std::shared_ptr<Execution> alive = weak.lock()) alive->Abandon(cause);
      });
  if (execution->abort()->cancelled()) return;
  const std::string observe = options == nullptr ? "" : options->SerializeAsString();
  // This task comes last, because it may do its share on this thread.
  for (auto share = shares_.rbegin(); share != shares_.rend(); ++share) {
    std::vector<Tensor> own_feeds;
    own_feeds.reserve(share->feeds.size());
    for (const int feed : share->feeds) own_feeds.push_back(feeds[feed]);
    if (std::next(share) == shares_.rend()) feeds.clear();  // Lets kernels reuse the buffers.
    (*tasks_)[share->task].RunStep(id_, step_id, std::move(own_feeds), observe, execution->abort(),
                                   [execution, &share = *share](TaskResult result) {
                                     execution->OnTaskDone(share, std::move(result));
                                   });
  }
}

}  // namespace headrace
