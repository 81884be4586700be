#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "protos/worker.pb.h"
#include "server/hosting/cluster_view.h"

namespace headrace {

// A TensorFlow master's session on this task: the graphs that it has cut for it. Thread-safe.
class HostedSession final : public Tenant, public std::enable_shared_from_this<HostedSession> {
 public:
  HostedSession(Master& master, const pb::CreateWorkerSessionRequest& request);

  std::string_view kind() const override { return "worker session"; }
  int num_nodes() override;
  std::vector<std::shared_ptr<const Plan>> plans() override;
  void Renew() override {}
  void Close(const absl::Status& cause) override;

  // Whether the request comes from this session's master, after a restart.
  bool IsOutdatedBy(const pb::CreateWorkerSessionRequest& request) const;

  // Returns the graph's handle. May block and throw.
  std::string Register(const pb::RegisterGraphRequest& request, const Master::Token& token);
  void Deregister(const std::string& handle);

  // Never blocks or throws. The feeds come apart from the request, which has only their keys.
  void Run(const pb::RunGraphRequest& request, std::vector<Tensor> feeds,
           const Master::Token& token, StepCallback done);

 private:
  struct Execution;

  Graph Import(const pb::GraphDef& graph_def, const Library& library);
  std::shared_ptr<const Plan> FindPlan(const std::string& handle);
  std::shared_ptr<Execution> ExecutionOf(const pb::RunGraphRequest& request, bool& is_new);
  void Launch(const pb::RunGraphRequest& request, std::shared_ptr<const Plan> plan,
              const std::shared_ptr<Execution>& execution);

  Master& master_;
  Exchange& exchange_;
  const std::string master_task_;
  const int64_t master_incarnation_;
  const ClusterView view_;

  std::mutex mutex_;
  absl::flat_hash_map<std::string, std::shared_ptr<const Plan>> plans_;
  int64_t next_handle_ = 0;
  // The nodes of several graphs share their state if they have the same name.
  absl::flat_hash_map<std::string, int64_t> node_ids_;
  absl::flat_hash_map<int64_t, std::shared_ptr<Execution>> partial_runs_;  // By step id.
};

}  // namespace headrace
