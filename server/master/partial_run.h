#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "server/master/plan.h"

namespace headrace {

// A step whose feeds and fetches are spread over several requests. It is an ordinary step that
// waits for its feeds, and leaves its fetches, in the rendezvous of the master's task. Thread-safe.
class PartialRun {
 public:
  // For each fetch of a pruned graph, the feeds that it depends on.
  static std::vector<std::vector<int>> FeedsOfFetches(const Graph& graph, size_t num_fetches);

  // Starts the step. The plan's graph has been through RouteThroughRendezvous.
  static std::shared_ptr<PartialRun> Start(std::shared_ptr<const Plan> plan, WorkerSession& local,
                                           StepSignature signature,
                                           std::vector<std::vector<int>> feeds_of_fetches);
  // Cancels the step if it is still running.
  ~PartialRun() { Cancel(absl::CancelledError("The partial run was abandoned")); }

  // Gives some feeds and waits for some fetches. The request that completes the run also waits for
  // the targets. One that does not fit the run gets INVALID_ARGUMENT, and changes nothing.
  void Continue(const StepSignature& request, std::vector<Tensor> feeds,
                std::shared_ptr<CancellationToken> cancellation, StepCallback done);
  // Whether it has failed, or nothing is left to feed or fetch.
  bool complete();
  const std::shared_ptr<const Plan>& plan() const { return plan_; }
  uint64_t step_id() const { return step_id_; }
  void Cancel(const absl::Status& cause) { cancellation_->Cancel(cause); }

 private:
  // The step's end, which the step's callback shares so that it need not keep the run alive.
  struct Ending {
    std::mutex mutex;
    std::optional<absl::Status> status;
    std::vector<Done> waiters;
  };

  PartialRun(StepSignature signature, std::vector<std::vector<int>> feeds_of_fetches);
  void WhenEnded(Done done);

  const StepSignature signature_;
  const std::vector<std::vector<int>> feeds_of_fetches_;
  const std::shared_ptr<CancellationToken> cancellation_ = std::make_shared<CancellationToken>();
  const std::shared_ptr<Ending> ending_ = std::make_shared<Ending>();
  const uint64_t step_id_ = Plan::NewStepId();
  std::shared_ptr<const Plan> plan_;
  std::shared_ptr<Step> step_;

  std::mutex mutex_;
  std::vector<bool> fed_;
  std::vector<bool> fetched_;
};

}  // namespace headrace
