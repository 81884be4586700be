#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "kernels/eager/kept_values.h"
#include "protos/eager.pb.h"
#include "server/hosting/cluster_view.h"

namespace headrace {

struct EagerCall;

// One eager client's presence on this task: its values, its functions, and a plan for each kind of
// call that it has made. Thread-safe. Methods without a callback throw.
class EagerContext final : public Tenant, public std::enable_shared_from_this<EagerContext> {
 public:
  // With `own_addresses`, a task that this one knows by name is sought where this one knows it.
  EagerContext(Master& master, const pb::CreateContextRequest& request, bool own_addresses);
  ~EagerContext() override;

  std::string_view kind() const override { return "eager context"; }
  int num_nodes() override;
  std::vector<std::shared_ptr<const Plan>> plans() override;
  void Renew() override;
  void Close(const absl::Status& cause) override;

  uint64_t view_id();
  void Update(const pb::UpdateContextRequest& request);
  void ListDevices(google::protobuf::RepeatedPtrField<pb::DeviceAttributes>& devices) const;

  // An item of a queue that is not an operation.
  void Apply(const pb::QueueItem& item);
  // Never blocks or throws. The results are kept as `outputs`, or by their positions if there are
  // none. `operation` and `response` must last until `done` is called.
  void Run(const pb::Operation& operation, std::vector<int> outputs, pb::QueueResponse& response,
           const Master::Token& token, Done done);

 private:
  // What a change of the cluster outdates.
  struct Epoch;
  struct Job;

  std::shared_ptr<Epoch> epoch();
  std::shared_ptr<Epoch> NewEpoch(std::vector<ClusterSpec::Task> tasks) const;
  std::vector<ClusterSpec::Task> VisibleTasks(
      const pb::ServerDef& server,
      const google::protobuf::RepeatedPtrField<pb::DeviceAttributes>& devices) const;
  void Register(const pb::QueueItem::RegisterFunction& function);
  void Remove(const std::string& function);
  void Transfer(const pb::Operation& operation, pb::QueueResponse& response,
                const Master::Token& token, Done done);
  std::shared_ptr<const Plan> MakePlan(const Job& job);
  void Launch(const std::shared_ptr<Job>& job, std::string key);
  void KeepResults(const Job& job, std::vector<Tensor> results);
  void Finish(Job& job, const absl::Status& status);

  Master& master_;
  const uint64_t id_;
  const pb::ConfigProto config_;
  const bool own_addresses_;
  const std::shared_ptr<KeptValues> values_ = std::make_shared<KeptValues>();
  DeviceName task_;
  std::shared_ptr<WorkerSession> state_;  // Its id is the context's, so that other tasks find it.

  std::mutex mutex_;
  uint64_t view_id_;
  std::shared_ptr<Epoch> epoch_;
  std::shared_ptr<const Library> library_ = std::make_shared<const Library>();
  // Each has been optimized together with the functions that it calls.
  absl::flat_hash_map<std::string, std::shared_ptr<const Library>> components_;
};

}  // namespace headrace
