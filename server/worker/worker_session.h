#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "server/exec/function_cache.h"
#include "server/exec/kernel_cache.h"
#include "server/worker/step.h"

namespace headrace {

// One client session's presence on this task: its plans, kernels, functions and steps. Thread-safe.
class WorkerSession : public std::enable_shared_from_this<WorkerSession> {
 public:
  struct DeviceState {
    std::string name;  // As this session knows it.
    Device* device = nullptr;
    std::shared_ptr<ResourceManager> resources;
    std::shared_ptr<FunctionCache> functions;
  };
  struct DeviceGraph {
    std::string device;
    const Graph* graph;
  };

  // If `owns_resources`, the devices' resources end with the session. It only holds on to
  // `activity`.
  WorkerSession(uint64_t id, std::vector<DeviceState> devices, bool owns_resources,
                Switchboard& switchboard, StockLink& stock, std::shared_ptr<void> activity);
  // A session with plans and steps of its own, on the state of `context`.
  WorkerSession(uint64_t id, std::shared_ptr<WorkerSession> context);

  const std::vector<DeviceState>& devices() const { return devices_; }

  // Makes functions known to later plans.
  void SetLibrary(std::shared_ptr<const Library> library);
  // As Library::Merge.
  void AddFunctions(const pb::FunctionDefLibrary& functions);

  bool is_for_context() const { return context_ != nullptr; }

  // Builds the kernels, and throws if it cannot. With a `library`, the plan has those functions
  // instead of the session's: TensorFlow's masters and eager clients use one name for several.
  void RegisterPlan(uint64_t id, const std::vector<DeviceGraph>& partitions,
                    std::map<int, Route> routes,
                    const std::shared_ptr<const Library>& library = nullptr);
  void ReleasePlan(uint64_t id);

  // The step, which is created if values for it come first. Null if it has failed already, or the
  // session is closed.
  std::shared_ptr<Step> OpenStep(uint64_t id);
  std::shared_ptr<Step> FindStep(uint64_t id);
  // Runs a plan's share, until it ends or `abort` is cancelled. Never throws.
  void RunStep(uint64_t plan, uint64_t id, std::vector<Tensor> feeds, const std::string& observe,
               std::shared_ptr<CancellationToken> abort, TaskCallback done);

  // As Step::Inspect. A step that is not here has ended.
  void Inspect(uint64_t step, bool settle, ReportCallback done);
  int num_running();
  // To be called each second. Drops the values of steps whose kStart was lost with a link.
  void DropOrphans();

  // Cancels the steps, and frees the session's state once they have ended.
  void Close(const absl::Status& cause);

 private:
  void EndStep(uint64_t id, bool failed);
  void NoteFailure(uint64_t id);
  void FreeState();

  const std::shared_ptr<void> activity_;
  const uint64_t id_;
  const std::vector<DeviceState> devices_;
  const bool owns_resources_;
  Switchboard& switchboard_;
  StockLink& stock_;
  const std::shared_ptr<WorkerSession> context_;  // Usually null.

  std::mutex mutex_;
  std::shared_ptr<KernelCache> kernels_ = std::make_shared<KernelCache>();  // Null once closed.
  std::shared_ptr<const Library> library_ = std::make_shared<const Library>();
  absl::flat_hash_map<uint64_t, std::shared_ptr<const TaskPlan>> plans_;
  absl::flat_hash_map<uint64_t, std::shared_ptr<Step>> steps_;
  int num_running_ = 0;
  uint64_t newest_started_ = 0;
  absl::flat_hash_map<uint64_t, int> seconds_overtaken_;  // Of steps that have not started.
  // The latest steps that failed. Values for them may still arrive, and must not revive them. After
  // a step that succeeds nothing can arrive, since it has received every value.
  absl::flat_hash_set<uint64_t> failed_;
  std::deque<uint64_t> failed_in_order_;
};

}  // namespace headrace
