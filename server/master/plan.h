#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <vector>

#include "server/graph/partition.h"
#include "server/graph/session_graph.h"
#include "server/master/task_set.h"

namespace headrace {
namespace pb {
class PlanStatus;
class RunMetadata;
class RunOptions;
}  // namespace pb

// Null unless they ask for metadata.
using StepOptions = std::shared_ptr<const pb::RunOptions>;

struct StepResult {
  absl::Status status;
  std::vector<Tensor> fetches;
  std::shared_ptr<pb::RunMetadata> metadata;  // Null unless the options asked for some.
};
using StepCallback = absl::AnyInvocable<void(StepResult)>;

// A step, partitioned and registered with every task that takes part, to be run any number of
// times. RunStep, callables and partial runs all use it. Immutable and thread-safe.
class Plan : public std::enable_shared_from_this<Plan> {
 public:
  // Blocks until the tasks have built their kernels, and throws if one cannot.
  static std::shared_ptr<const Plan> Register(std::string name, std::shared_ptr<TaskSet> tasks,
                                              std::vector<Partition> partitions, size_t num_fetches,
                                              const Library& library, BlockingPool& pool,
                                              CancellationToken& cancellation);
  ~Plan();

  // For people.
  const std::string& name() const { return name_; }
  // Those that take part.
  std::vector<TaskClient*> tasks() const;
  std::chrono::steady_clock::time_point last_run() const { return last_run_; }
  void Describe(pb::PlanStatus& status) const;
  int num_nodes() const;
  // The device that each fetch comes from.
  const std::vector<const DeviceInfo*>& fetch_devices() const { return fetch_devices_; }

  // Each is greater than the last. They start at random, because a TensorFlow task tells all its
  // masters' steps apart by these alone.
  static uint64_t NewStepId();

  // Never blocks or throws. After a failure, `done` gets the root cause once every task has
  // stopped. After `cancellation` or the loss of a task it is called at once, while the tasks are
  // still stopping.
  void Run(uint64_t step_id, std::vector<Tensor> feeds, StepOptions options,
           std::shared_ptr<CancellationToken> cancellation, StepCallback done) const;

 private:
  class Execution;
  struct Share {
    int task = 0;
    std::vector<const Partition*> partitions;
    std::vector<int> feeds;
    std::vector<int> fetches;
  };

  Plan(std::string name, std::shared_ptr<TaskSet> tasks, std::vector<Partition> partitions,
       size_t num_fetches);
  std::map<int, Route> RoutesOf(const Share& share) const;

  const std::string name_;
  const std::shared_ptr<TaskSet> tasks_;
  const uint64_t id_;
  const std::vector<Partition> partitions_;
  std::vector<const DeviceInfo*> fetch_devices_;
  std::vector<Share> shares_;  // In task order.
  mutable std::atomic<std::chrono::steady_clock::time_point> last_run_ = {};
};

}  // namespace headrace
