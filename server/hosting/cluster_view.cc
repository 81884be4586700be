#include "server/hosting/cluster_view.h"

#include <algorithm>

#include "kernels/limits/memory.h"
#include "protos/worker.pb.h"
#include "server/worker/step_report.h"

namespace headrace {

std::vector<ClusterSpec::Task> ClusterView::TasksOf(const pb::ServerDef& server,
                                                    const Master& master) {
  const bool brings_cluster = server.cluster().job_size() > 0;
  const ClusterSpec cluster = brings_cluster ? ClusterSpec(server.cluster()) : master.cluster();
  const DeviceName own = brings_cluster ? DeviceName::OfTask(server.job_name(), server.task_index())
                                        : master.worker().task();
  cluster.AddressOf(own.job.value_or(""), own.task.value_or(0));  // To throw if it is not there.
  std::vector<ClusterSpec::Task> tasks = cluster.tasks();
  std::ranges::stable_partition(tasks, [&](const auto& task) { return task.name == own; });
  return tasks;
}

ClusterView::ClusterView(Worker& worker, std::vector<ClusterSpec::Task> tasks,
                         TaskClient::Options options)
    : worker_(worker),
      tasks_(std::move(tasks)),
      set_(std::make_shared<TaskSet>(worker, tasks_, std::move(options))) {}

const DeviceInfo& ClusterView::FindDevice(const std::string& name) const {
  const std::vector<DeviceInfo>& devices = tasks()[0].devices();
  auto device = std::ranges::find(devices, name, &DeviceInfo::name);
  if (device != devices.end()) return *device;
  const DeviceName wanted = DeviceName::Parse(name);
  device = std::ranges::find_if(
      devices, [&](const DeviceInfo& own) { return wanted.IsCompatibleWith(own.parsed); });
  // ClusterCoordinator takes these words to mean that a task has been replaced.
  Require(device != devices.end(), "'", name, "' is an unknown device on ",
          tasks()[0].route().name);
  return *device;
}

bool ClusterView::IsOwn(const std::string& device) const {
  const std::string& own = tasks()[0].route().name;
  return device.starts_with(own) && (device.size() == own.size() || device[own.size()] == '/');
}

std::string ClusterView::AddressOf(const std::string& device) const {
  const auto task =
      std::ranges::find(tasks_, DeviceName::Parse(device).TaskOnly(), &ClusterSpec::Task::name);
  Require(task != tasks_.end(), "'", device, "' is an unknown device: the cluster that ",
          tasks()[0].route().name, " knows has no such task");
  return task == tasks_.begin() ? "" : task->address;
}

// Returns how many there are.
int ClusterView::AdoptTransfers(Graph& graph) const {
  int count = 0;
  for (Node& node : graph.nodes) {
    if (node.role != Role::kSend && node.role != Role::kRecv) continue;
    NodeInfo info = *node.info;
    info.attrs.Set(kEdgeAttr, count++);
    info.attrs.Set(kPeerTaskAttr, 0);
    info.attrs.Set(kStockPeerAttr, AddressOf(info.attr<std::string>("send_device")));
    node.info = std::make_shared<const NodeInfo>(std::move(info));
    node.is_root = true;  // Its other end may wait for it.
  }
  return count;
}

std::shared_ptr<const Plan> ClusterView::MakePlan(std::string name, Graph graph, size_t num_fetches,
                                                  const Library& library,
                                                  std::optional<OptimizerOptions> optimizer,
                                                  const Master::Token& token) const {
  std::vector<Partition> partitions;
  {
    const MemoryGuard guard;
    const int num_transfers = AdoptTransfers(graph);
    if (optimizer) {
      Optimize(graph, worker_.ops(), {.device = &worker_.host(), .cancellation = token},
               *optimizer);
    }
    if (graph.size() == 0) {  // A step needs a task to end on.
      graph[graph.Add(MakeNode(worker_.ops(), "NoOp", "nothing"))].device = &FindDevice("");
    }
    partitions = SplitByDevice(std::move(graph), worker_.ops(), num_transfers);
  }
  return Plan::Register(ShownText(name), set_, std::move(partitions), num_fetches, library,
                        worker_.host().blocking_pool(), *token);
}

}  // namespace headrace
