#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "server/exec/dataflow.h"
#include "server/exec/executor.h"
#include "server/exec/machine.h"
#include "server/exec/observer.h"
#include "server/exec/run_monitor.h"

namespace headrace {

// One execution of a program, and the threads that take turns at it.
//
// At any moment at most one thread owns a run. The owner runs cheap nodes itself, without locks or
// atomics, and hands costly ones to the pools. A thread that finishes such a node, or brings a
// value that was waited for, leaves the result with the owner, or becomes the owner if there is
// none.
class Run {
 public:
  Run(const BoundGraph& bound, const Program& program);

  // From here until it goes back to the executor, the run owns itself.
  void Start(std::shared_ptr<Executor> executor, std::shared_ptr<Executor::Variant> variant,
             RunRequest request, Lender lender);

  // Any thread may ask, as long as the run has not ended.
  RunState Look();

 private:
  using Ready = Dataflow::Ready;

  // A node that runs, or waits, away from the owner. Or a block, for one costly node.
  struct Job {
    Ready ready{};
    int node = 0;
    std::vector<Tensor> outputs;
    std::optional<Call> call;
    Machine* machine = nullptr;
    absl::Status status;
    bool dead = false;
    Span span;
  };
  struct StartedBlock {
    Ready ready;
    Machine* machine;
  };

  ThreadPool& pool() const { return request_.context.device->pool(); }
  bool observed() const { return !request_.observers.empty(); }

  // Ownership.
  void Own(Lender lender);
  void HandOver();
  bool Post(Job& job);
  void Resume(Job& job, Lender lender);
  bool RunReadyNodes();
  void ReadMail();
  void Finish();

  // Nodes and blocks.
  void Execute(Ready ready);
  Tensor* RunInline(Ready ready);
  void Complete(Ready ready, Span span, Tensor* outputs);
  void StartBlock(Ready ready);
  void ContinueBlock(StartedBlock block);
  void FailRun(const absl::Status& error, int node);

  // Work away from the owner.
  Job& NewJob(Ready ready);
  void StartCostly(Job& job);
  void Dispatch(Job& job);
  void Compute(Job& job);
  Done Finisher(Job& job);
  void StartAsync(Ready ready);
  void StartRecv(Ready ready);
  void Send(Ready ready, Tensor value);
  void FlushSends();

  const BoundGraph& bound_;
  const Program& program_;

  // Constant while the run lasts, but for the arguments.
  std::shared_ptr<Executor> executor_;
  std::shared_ptr<Executor::Variant> variant_;
  RunRequest request_;

  // The owner's.
  Dataflow flow_;
  Lender lender_ = Lender::kGuest;
  absl::Status status_;
  std::vector<Tensor> scratch_;
  std::vector<Tensor> results_;
  std::vector<std::unique_ptr<Job>> all_jobs_;
  std::vector<Job*> free_jobs_;
  std::vector<Job*> mail_;
  Job* kept_ = nullptr;
  int num_jobs_ = 0;
  bool has_sends_ = false;
  std::vector<std::unique_ptr<Machine>> all_machines_;
  std::vector<std::vector<Machine*>> free_machines_;  // For each listing.
  std::deque<StartedBlock> paused_;
  absl::flat_hash_set<int> costly_nodes_;  // Those that were met in blocks.

  std::mutex mutex_;
  bool owned_ = false;
  std::vector<Job*> inbox_;
  std::atomic<bool> has_mail_ = false;
};

}  // namespace headrace
