#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/graph/optimize.h"
#include "server/master/master.h"

namespace headrace {
namespace pb {
class ServerDef;
}  // namespace pb

// The cluster as one of TensorFlow's masters or eager clients has described it, and the making of
// plans for it. Thread-safe. Methods that take a token may block and throw.
class ClusterView {
 public:
  // The tasks of a ServerDef, with this one first. One that has no cluster means the task's own.
  static std::vector<ClusterSpec::Task> TasksOf(const pb::ServerDef& server, const Master& master);

  ClusterView(Worker& worker, std::vector<ClusterSpec::Task> tasks, TaskClient::Options options);

  TaskSet& tasks() const { return *set_; }
  // Of this task. Throws INVALID_ARGUMENT if there is none.
  const DeviceInfo& FindDevice(const std::string& name) const;
  bool IsOwn(const std::string& device) const;
  // For kStockPeerAttr. Throws INVALID_ARGUMENT if the device is of no task of the cluster.
  std::string AddressOf(const std::string& device) const;

  // The devices of this task alone, for a graph that has been cut for it.
  class OwnDevices final : public DeviceCatalog {
   public:
    explicit OwnDevices(const ClusterView& view) : view_(view), tasks_{view.tasks_[0].name} {}
    const std::vector<DeviceName>& tasks() const override { return tasks_; }
    std::span<const DeviceInfo> DevicesOf(int task) override {
      return view_.tasks()[task].devices();
    }

   private:
    const ClusterView& view_;
    const std::vector<DeviceName> tasks_;
  };

  // The graph is placed, and may have transfers that TensorFlow has put in.
  std::shared_ptr<const Plan> MakePlan(std::string name, Graph graph, size_t num_fetches,
                                       const Library& library,
                                       std::optional<OptimizerOptions> optimizer,
                                       const Master::Token& token) const;

 private:
  int AdoptTransfers(Graph& graph) const;

  Worker& worker_;
  const std::vector<ClusterSpec::Task> tasks_;
  const std::shared_ptr<TaskSet> set_;
};

}  // namespace headrace
