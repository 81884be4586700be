#pragma once

#include <atomic>
#include <cstdint>
#include <future>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "kernels/core/op_table.h"
#include "server/transport/switchboard.h"
#include "server/worker/worker_session.h"

namespace headrace {
namespace pb {
class DeviceAttributes;
class OpenSessionRequest;
class OpenSessionResponse;
class RegisterPlanRequest;
}  // namespace pb

// A number that nobody can guess, and never 0.
uint64_t RandomId();

// This process as a task: its devices, the resources that sessions share, and the sessions that
// masters have opened here, its own master among them. Thread-safe. Methods throw Error.
class Worker {
 public:
  Worker(const OpTable& ops, DeviceName task, std::vector<std::unique_ptr<Device>> devices,
         Network network);

  const OpTable& ops() const { return ops_; }
  const DeviceName& task() const { return task_; }
  // The first device, which is a CPU.
  Device& host() const { return *devices_[0]; }
  const std::vector<std::unique_ptr<Device>>& devices() const { return devices_; }
  std::string NameOfDevice(const DeviceName& task, size_t position) const;
  const Network& network() const { return network_; }
  Switchboard& switchboard() { return switchboard_; }
  StockLink& stock() { return stock_; }
  // The device as it is listed, by one who knows this task as `task`.
  void Describe(const DeviceName& task, size_t position, pb::DeviceAttributes& attributes) const;

  // A request without a task name leaves the task its own.
  std::shared_ptr<WorkerSession> OpenSession(const pb::OpenSessionRequest& request,
                                             pb::OpenSessionResponse& response);
  void EndSession(uint64_t session);
  void RegisterPlan(const pb::RegisterPlanRequest& request);
  void ReleasePlan(uint64_t session, uint64_t plan);
  // No names means the default container.
  void ClearContainers(const std::vector<std::string>& containers);

  // To be called each second. Ends the sessions whose masters have gone, and gives memory back to
  // the system if any session has ended.
  void Tidy();

  // Refuses new steps from other tasks' masters.
  void StopServing() { serving_ = false; }
  // The error for whatever is refused or cut short from then on.
  absl::Status ShuttingDown() const;
  bool HasRunningSteps();
  // Ends every session and link, and refuses new ones.
  void Shutdown();
  // After Shutdown: waits for the last link to close and the last step to end.
  void Join();

 private:
  struct Entry {
    std::shared_ptr<WorkerSession> session;
    int lease_seconds = 0;  // 0 if it needs no renewing.
    int seconds_unrenewed = 0;
  };

  std::shared_ptr<WorkerSession> NewSession(const pb::OpenSessionRequest& request);
  std::shared_ptr<WorkerSession> FindSession(uint64_t id);
  void Renew(uint64_t session);
  void OnMessage(const std::shared_ptr<Peer>& from, Message message);
  void OnStart(const std::shared_ptr<Peer>& from, Message start);

  const OpTable& ops_;
  const DeviceName task_;
  const uint64_t incarnation_ = RandomId();
  const std::vector<std::unique_ptr<Device>> devices_;
  std::vector<std::shared_ptr<ResourceManager>> shared_resources_;  // One for each device.
  const Network network_;
  Switchboard switchboard_;
  StockLink stock_{network_, switchboard_, incarnation_, devices_.size()};
  std::atomic<bool> serving_ = true;
  const std::shared_ptr<std::atomic<bool>> has_garbage_ = std::make_shared<std::atomic<bool>>();

  std::mutex mutex_;
  absl::flat_hash_map<uint64_t, Entry> sessions_;
  const std::shared_ptr<std::promise<void>> quiet_ = std::make_shared<std::promise<void>>();
  // Shared with every session, which its running steps keep alive. Null after Shutdown.
  std::shared_ptr<void> activity_{this, [quiet = quiet_](void*) { quiet->set_value(); }};
};

}  // namespace headrace
