#pragma once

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
         Dialer dialer);

  const OpTable& ops() const { return ops_; }
  const DeviceName& task() const { return task_; }
  // The first device, which is a CPU.
  Device& host() const { return *devices_[0]; }
  Switchboard& switchboard() { return switchboard_; }

  std::shared_ptr<WorkerSession> OpenSession(const pb::OpenSessionRequest& request,
                                             pb::OpenSessionResponse& response);
  void EndSession(uint64_t session);
  void RegisterPlan(const pb::RegisterPlanRequest& request);
  void ReleasePlan(uint64_t session, uint64_t plan);
  // No names means the default container.
  void ClearContainers(const std::vector<std::string>& containers);

  // Ends every session and link, and refuses new ones.
  void Shutdown();
  // After Shutdown: waits for the last link to close and the last step to end.
  void Join();

 private:
  std::shared_ptr<WorkerSession> FindSession(uint64_t id);
  std::string NameOfDevice(const DeviceName& task, size_t position) const;
  void OnMessage(const std::shared_ptr<Peer>& from, Message message);
  void OnStart(const std::shared_ptr<Peer>& from, Message start);

  const OpTable& ops_;
  const DeviceName task_;
  const uint64_t incarnation_ = RandomId();
  const std::vector<std::unique_ptr<Device>> devices_;
  std::vector<std::shared_ptr<ResourceManager>> shared_resources_;  // One for each device.
  Switchboard switchboard_;

  std::mutex mutex_;
  absl::flat_hash_map<uint64_t, std::shared_ptr<WorkerSession>> sessions_;
  const std::shared_ptr<std::promise<void>> quiet_ = std::make_shared<std::promise<void>>();
  // Shared with every session, which its running steps keep alive. Null after Shutdown.
  std::shared_ptr<void> activity_{this, [quiet = quiet_](void*) { quiet->set_value(); }};
};

}  // namespace headrace
