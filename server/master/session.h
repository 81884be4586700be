#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "protos/master.pb.h"
#include "server/graph/optimize.h"
#include "server/master/partial_run.h"
#include "server/master/plan_cache.h"
#include "server/master/tenant.h"

namespace headrace {

// One client session on its master: the graph, and the plans made from it. Thread-safe. Methods
// that take a token by reference may block, and throw Error.
class Session final : public Tenant {
 public:
  struct Callable {
    std::shared_ptr<const Plan> plan;
    size_t num_feeds = 0;
    pb::RunOptions options;
  };

  // The first task is this process. The others keep the session for `lease_seconds` after a Renew.
  Session(Worker& worker, std::vector<ClusterSpec::Task> tasks, pb::ConfigProto config,
          int64_t number, int lease_seconds);

  std::string_view kind() const override { return "session"; }
  int num_nodes() override { return num_nodes_; }
  std::vector<std::shared_ptr<const Plan>> plans() override;
  void Renew() override { tasks_->Renew(); }
  void Close(const absl::Status& cause) override;

  const pb::ConfigProto& config() const { return config_; }

  // `version` is the number of extensions that the client believes there have been, or -1 for the
  // first graph. Returns the new one.
  int64_t Extend(const pb::GraphDef& graph_def, int64_t version, CancellationToken& cancellation);
  void ListDevices(pb::ListDevicesResponse& response, CancellationToken& cancellation);

  // Null if there is none yet.
  std::shared_ptr<const Plan> FindPlan(const StepSignature& signature);
  std::shared_ptr<const Plan> GetPlan(const StepSignature& signature,
                                      CancellationToken& cancellation);

  int64_t MakeCallable(const pb::CallableOptions& options, CancellationToken& cancellation);
  std::shared_ptr<const Callable> FindCallable(int64_t handle);
  void ReleaseCallable(int64_t handle);

  std::string StartPartialRun(StepSignature signature, int max_open,
                              CancellationToken& cancellation);
  std::shared_ptr<PartialRun> FindPartialRun(const std::string& handle);
  void ForgetPartialRun(const std::string& handle);

 private:
  struct Pruned {
    Graph graph;
    std::shared_ptr<const Library> library;
  };

  Pruned Prune(const StepSignature& signature);
  std::shared_ptr<const Plan> BuildPlan(const StepSignature& signature,
                                        CancellationToken& cancellation);

  Worker& worker_;
  std::atomic<int> num_nodes_ = 0;
  const pb::ConfigProto config_;
  const std::shared_ptr<TaskSet> tasks_;
  PlanCache plans_;

  std::shared_mutex graph_mutex_;
  SessionGraph graph_;
  int64_t version_ = -1;

  std::mutex mutex_;
  int64_t next_callable_ = 0;
  absl::flat_hash_map<int64_t, std::shared_ptr<const Callable>> callables_;
  int64_t next_partial_run_ = 0;
  absl::flat_hash_map<std::string, std::shared_ptr<PartialRun>> partial_runs_;
};

// None if they turn the optimizer off.
std::optional<OptimizerOptions> OptimizerOptionsOf(const pb::GraphOptions& options);

// Adds the nodes that the options ask to watch.
void AddWatch(const pb::RunOptions& options, StepSignature& signature);

// The feed, fetch and target names of any message that lists them.
template <typename Request>
StepSignature SignatureOf(const Request& request) {
  return {{request.feed().begin(), request.feed().end()},
          {request.fetch().begin(), request.fetch().end()},
          {request.target().begin(), request.target().end()}};
}

}  // namespace headrace
