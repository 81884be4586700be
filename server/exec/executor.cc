#include "server/exec/executor.h"

#include "server/exec/run.h"

namespace headrace {
namespace {

constexpr size_t kMaxIdleRuns = 16;

}  // namespace

struct Executor::Variant {
  Variant(const BoundGraph& bound, const std::vector<Block>& blocks) : program(bound, blocks) {}

  const Program program;
  std::vector<std::unique_ptr<Run>> idle_runs;  // Guarded by the executor's mutex.
};

Executor::Executor(Graph graph, std::string_view device_type, KernelCache& cache,
                   std::vector<bool> costly)
    : bound_(std::move(graph), device_type, cache), costly_(std::move(costly)) {
  costly_.resize(bound_.size());
  in_blocks_ = std::make_shared<Variant>(bound_, FindBlocks(bound_, costly_));
}

Executor::~Executor() = default;

void Executor::Start(RunRequest request, Lender lender) {
  std::shared_ptr<Variant> variant;
  std::unique_ptr<Run> run;
  const absl::Status status = Catch([&] {
    Require(std::ssize(request.args) >= bound_.num_args, "The program needs ", bound_.num_args,
            " arguments");
    Require(request.rendezvous != nullptr || !bound_.has_transfers, "There is no rendezvous");
    std::unique_lock lock(mutex_);
    if (!request.observers.empty() && by_nodes_ == nullptr) {
      by_nodes_ = std::make_shared<Variant>(bound_, std::vector<Block>());
    }
    variant = request.observers.empty() ? in_blocks_ : by_nodes_;
    if (!variant->idle_runs.empty()) {
      run = std::move(variant->idle_runs.back());
      variant->idle_runs.pop_back();
    }
    lock.unlock();
    if (run == nullptr) run = std::make_unique<Run>(bound_, variant->program);
  });
  if (!status.ok()) return request.done(status, {});
  run.release()->Start(shared_from_this(), std::move(variant), std::move(request), lender);
}

void Executor::OnRunEnded(const std::shared_ptr<Variant>& variant, std::unique_ptr<Run> run,
                          std::span<const int> costly, BlockingPool& pool) {
  const std::scoped_lock lock(mutex_);
  if (run != nullptr && variant->idle_runs.size() < kMaxIdleRuns) {
    variant->idle_runs.push_back(std::move(run));
  }
  for (const int node : costly) costly_[node] = true;
  if (costly.empty() || variant != in_blocks_ || std::exchange(regrouping_, true)) return;
  pool.Schedule([weak = weak_from_this()] {
    if (const std::shared_ptr<Executor> self = weak.lock()) self->Regroup();
  });
}

void Executor::Regroup() {
  std::shared_ptr<Variant> fresh;
  // If memory is short, the present program still gives the right results.
  Catch([&] {
    std::unique_lock lock(mutex_);
    const std::vector<bool> costly = costly_;
    lock.unlock();
    fresh = std::make_shared<Variant>(bound_, FindBlocks(bound_, costly));
  }).IgnoreError();
  const std::scoped_lock lock(mutex_);
  if (fresh != nullptr) in_blocks_.swap(fresh);
  regrouping_ = false;
}

}  // namespace headrace
