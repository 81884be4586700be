#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/graph/library.h"
#include "server/graph/partition.h"
#include "server/master/cluster_spec.h"
#include "server/worker/worker.h"

namespace headrace {

// One session's hold on one task, in this process or another. Destroying it ends the session there.
// Thread-safe. Methods that take a token may block and throw.
class TaskClient {
 public:
  struct Options {
    int position = 0;  // Of the task in its session.
    bool isolate_state = false;
    bool optimize = true;
    // The session's own, if it brings one. Otherwise, a task must itself have the name that the
    // session knows it by.
    std::shared_ptr<const pb::ClusterDef> cluster = nullptr;
    int lease_seconds = 0;            // How long another task keeps the session without a Renew.
    bool functions_per_plan = false;  // On this task. Otherwise, the caller sets its library.
    uint64_t context = 0;             // The eager context whose calls the session is for, if any.
  };

  static std::unique_ptr<TaskClient> OpenLocal(Worker& worker, const ClusterSpec::Task& task,
                                               const Options& options);
  // Waits a while for a task that has not started yet, and then throws UNAVAILABLE. The task may be
  // TensorFlow's own server.
  static std::unique_ptr<TaskClient> OpenRemote(Worker& worker, const ClusterSpec::Task& task,
                                                const Options& options,
                                                CancellationToken& cancellation);
  // Needs no session.
  static void ClearRemoteContainers(Worker& worker, const ClusterSpec::Task& task,
                                    const std::vector<std::string>& containers,
                                    CancellationToken& cancellation);

  virtual ~TaskClient() = default;

  const Route& route() const { return route_; }
  const std::vector<DeviceInfo>& devices() const { return devices_; }

  virtual void RegisterPlan(uint64_t plan, const std::vector<const Partition*>& partitions,
                            std::map<int, Route> routes, const Library& library,
                            CancellationToken& cancellation) = 0;
  virtual void ReleasePlan(uint64_t plan) = 0;
  // Calls `done` once, soon after `abort` is cancelled at the latest, if the task can be reached.
  virtual void RunStep(uint64_t plan, uint64_t step, std::vector<Tensor> feeds,
                       const std::string& observe, const std::shared_ptr<CancellationToken>& abort,
                       TaskCallback done) = 0;
  // As Step::Inspect, after RunStep. Calls `done` only if the task answers. Never blocks.
  virtual void Inspect(uint64_t step, bool settle, ReportCallback done) = 0;
  // Once every task has ended its share, or has been given up.
  virtual void EndStep(uint64_t /*step*/) {}
  virtual void Renew() {}
  // As DeviceCatalog::AskOutputs.
  virtual std::optional<std::vector<EdgeType>> AskOutputs(const Node& /*node*/,
                                                          const std::vector<EdgeType>& /*inputs*/,
                                                          CancellationToken& /*cancellation*/) {
    return std::nullopt;
  }
  // Null for a task in another process.
  virtual WorkerSession* local_session() { return nullptr; }

 protected:
  explicit TaskClient(const ClusterSpec::Task& task);
  static Library FunctionsOf(const std::vector<const Partition*>& partitions,
                             const Library& library);
  // Throws UNAVAILABLE if it is not a device of this task.
  void AddDevice(const pb::DeviceAttributes& device, int position, bool is_stock = false);
  void Open(const Options& options,
            absl::FunctionRef<void(const pb::OpenSessionRequest&, pb::OpenSessionResponse&)> call);

 private:
  Route route_;
  std::vector<DeviceInfo> devices_;
};

}  // namespace headrace
