#include "server/graph/placer.h"

#include <algorithm>

#include "kernels/gpu/gpu.h"

namespace headrace {
namespace {

// Whether the value on this input means something only on the device that made it.
bool IsTied(const Graph& graph, const Node& node, size_t input) {
  const NodeInfo& source = *graph[node.inputs[input].node].info;
  if (node.info->op == nullptr || source.op == nullptr) return false;
  const EdgeType type = node.info->inputs[input];
  return type.is_ref || type.dtype == DType::kResource ||
         (type.dtype == DType::kVariant && source.op_name.find("Dataset") != std::string::npos);
}

bool IsShapeOp(const Node& node) {
  return node.op() == "Shape" || node.op() == "Size" || node.op() == "Rank";
}

bool IsGpu(const DeviceName& name) { return name.type == gpu::kDeviceType; }

class Placer {
 public:
  Placer(Graph& graph, const PlacementRequests& requests, DeviceCatalog& catalog,
         const PlacementOptions& options)
      : graph_(graph),
        requests_(requests),
        catalog_(catalog),
        options_(options),
        first_(requests.first_node),
        groups_(graph.size() - first_) {
    for (int i = first_; i < graph.size(); ++i) groups_[i - first_].parent = i;
  }

  void Run() {
    const std::vector<int> order = TopologicalOrder(graph_, first_);
    JoinTiedNodes();
    for (const auto& [node, other] : requests_.colocations) {
      Guard(node, [&] { Colocate(node, other); });
    }
    std::vector<int> sources;
    for (const int node : order) {
      if (IsFreeSource(node)) {
        sources.push_back(node);
      } else {
        Guard(node, [&] { Assign(node); });
      }
    }
    FollowConsumers(sources);
  }

 private:
  // New nodes that share a device. Only the entry of a group's leader counts.
  struct Group {
    int parent = 0;
    int size = 1;
    const DeviceName* request = nullptr;
    const DeviceInfo* device = nullptr;  // Once chosen, or if the group is tied to an old node.
    bool is_tied = false;
    const Node* lacks_gpu_kernel = nullptr;  // A member, once FindNodesThatLackGpuKernels has run.
  };

  Group& GroupOf(int node) {
    Group* group = &groups_[node - first_];
    while (group->parent != node) {
      node = group->parent = groups_[group->parent - first_].parent;
      group = &groups_[node - first_];
    }
    return *group;
  }

  const DeviceName& RequestOf(int node) const { return *requests_.devices[node - first_]; }

  void Guard(int node, absl::FunctionRef<void()> step) {
    const absl::Status status = Catch(step);
    if (status.ok()) return;
    if (status.code() != Code::kInvalidArgument) Throw(status);  // A task is out of reach.
    const absl::Status error = BlameNode(
        absl::InvalidArgumentError(absl::StrCat("Cannot assign a device to the node '",
                                                graph_[node].name(), "': ", status.message())),
        *graph_[node].info);
    if (options_.deferred_errors == nullptr) Throw(error);
    options_.deferred_errors->emplace(node, error);
  }

  // Adds to the group's request. Returns false, and changes nothing, on a conflict.
  bool Narrow(Group& group, const DeviceName* request) {
    if (request == nullptr || request == group.request) return true;
    if (group.request == nullptr) {
      group.request = request;
      return true;
    }
    if (!group.request->IsCompatibleWith(*request)) return false;
    DeviceName merged = group.request->WithDefaults(*request);
    group.request = &merged_names_.try_emplace(merged.ToString(), merged).first->second;
    return true;
  }

  void Join(Group& kept, Group& joined) {
    if (&kept == &joined) return;
    joined.parent = kept.parent;
    kept.size += joined.size;
    kept.is_tied |= joined.is_tied;
    if (kept.device == nullptr) kept.device = joined.device;
  }

  // The owner of a resource decides where it is. Its users' requests count only if they agree.
  void JoinTiedNodes() {
    std::vector<int> owners;
    std::vector<int> users;
    for (int i = first_; i < graph_.size(); ++i) {
      const Node& node = graph_[i];
      bool is_user = node.op().find("Dataset") != std::string::npos;
      for (size_t k = 0; k < node.inputs.size(); ++k) {
        if (!IsTied(graph_, node, k)) continue;
        is_user = true;
        const int source = node.inputs[k].node;
        if (source >= first_) {
          Join(GroupOf(source), GroupOf(i));
        } else if (GroupOf(i).device == nullptr) {
          GroupOf(i).device = graph_[source].device;
          GroupOf(i).is_tied = true;
        }
      }
      (is_user ? users : owners).push_back(i);
    }
    for (const int node : owners) {
      Group& group = GroupOf(node);
      if (Narrow(group, &RequestOf(node)) || options_.soft) continue;
      Guard(node, [&] { FailConflict(RequestOf(node), *group.request); });
    }
    for (const int node : users) Narrow(GroupOf(node), RequestOfUser(node));
  }

  // A SavedModel's function that restores variables asks for the first CPU throughout. That must
  // not keep them off a GPU.
  const DeviceName* RequestOfUser(int node) {
    const DeviceName& request = RequestOf(node);
    if (graph_[node].op() != "AssignVariableOp" || graph_[node].info->origin.empty() ||
        request.type != CpuDevice::kType || request.index != 0) {
      return &request;
    }
    const DeviceName task = request.TaskOnly();
    return &merged_names_.try_emplace(task.ToString(), task).first->second;
  }

  [[noreturn]] static void FailConflict(const DeviceName& mine, const DeviceName& theirs) {
    Fail(Code::kInvalidArgument, "it asks for '", mine.ToString(),
         "' but must be colocated with a node that asks for '", theirs.ToString(), "'");
  }

  void Colocate(int node, int other) {
    Group& group = GroupOf(node);
    if (other < first_) {
      const DeviceInfo* device = graph_[other].device;
      if (group.device == nullptr && device != nullptr &&
          group.request->IsCompatibleWith(device->parsed)) {
        group.device = device;
      }
      return;
    }
    Group& anchor = GroupOf(other);
    if (group.device != nullptr && anchor.device != nullptr && group.device != anchor.device)
      return;
    if (Narrow(anchor, group.request)) return Join(anchor, group);
    if (!options_.soft) FailConflict(*group.request, *anchor.request);
    if (group.size == 1 && group.device == nullptr) Join(anchor, group);
  }

  bool IsUnconstrained(int node) {
    const Group& group = GroupOf(node);
    return group.size == 1 && group.device == nullptr && *group.request == DeviceName();
  }

  bool IsFreeSource(int node) {
    return graph_[node].inputs.empty() && graph_[node].info->outputs.size() == 1 &&
           !graph_[node].HasEffects() && IsUnconstrained(node);
  }

  void Assign(int node) {
    Group& group = GroupOf(node);
    if (IsShapeOp(graph_[node]) && !graph_[node].inputs.empty() && IsUnconstrained(node)) {
      group.device = graph_[graph_[node].inputs[0].node].device;
    }
    if (group.device == nullptr) group.device = Choose(*group.request);
    // What needs a variable that is on a GPU already must stay, and fails the steps that run it.
    if (IsGpu(group.device->parsed) && !group.is_tied) LeaveGpuIfNeeded(group);
    graph_[node].device = group.device;
  }

  void FindNodesThatLackGpuKernels() {
    for (int i = first_; i < graph_.size(); ++i) {
      const Node& node = graph_[i];
      const bool is_end = node.role == Role::kArg || node.role == Role::kRetval ||
                          node.role == Role::kSend || node.role == Role::kRecv;
      if (node.info->op != nullptr && !is_end && !gpu::CanRun(*node.info))
        GroupOf(i).lacks_gpu_kernel = &node;
    }
  }

  void LeaveGpuIfNeeded(Group& group) {
    if (!std::exchange(has_met_gpu_, true)) FindNodesThatLackGpuKernels();
    const Node* const obstacle = group.lacks_gpu_kernel;
    if (obstacle == nullptr) return;
    const DeviceInfo& host = catalog_.DevicesOf(group.device->task).front();
    if (IsGpu(*group.request) && !options_.soft) {
      Fail(Code::kInvalidArgument, "it asks for '", group.request->ToString(), "', but the op ",
           obstacle->op(), " of '", obstacle->name(),
           "' has no GPU kernel for its dtypes and attrs. With allow_soft_placement it would run "
           "on ",
           host.name);
    }
    group.device = &host;
  }

  void FollowConsumers(const std::vector<int>& sources) {
    for (const Node& consumer : std::span(graph_.nodes).subspan(first_)) {
      for (const Endpoint input : consumer.inputs) {
        if (input.node >= first_ && IsFreeSource(input.node)) {
          GroupOf(input.node).device = consumer.device;
        }
      }
    }
    for (const int node : sources) Guard(node, [&] { Assign(node); });
  }

  const DeviceInfo* Choose(const DeviceName& request) {
    const DeviceInfo*& chosen = choices_[&request];
    if (chosen != nullptr) return chosen;
    const DeviceInfo* const preferred = options_.preferred;
    if (preferred != nullptr && request.IsCompatibleWith(preferred->parsed)) return preferred;
    const DeviceInfo* fallback = nullptr;
    for (int task = 0; task < std::ssize(catalog_.tasks()); ++task) {
      if (!request.IsCompatibleWith(catalog_.tasks()[task])) continue;
      for (const DeviceInfo& device : catalog_.DevicesOf(task)) {
        const bool is_gpu = IsGpu(device.parsed);
        if (request.IsCompatibleWith(device.parsed) &&
            (chosen == nullptr || (is_gpu && !IsGpu(chosen->parsed)))) {
          chosen = &device;
        }
        if (fallback == nullptr || (is_gpu && IsGpu(request) && !IsGpu(fallback->parsed))) {
          fallback = &device;
        }
      }
      if (chosen != nullptr) return chosen;
      // A request that names no task should not make a session wait for every task of the cluster.
      if (options_.soft && fallback != nullptr) return chosen = fallback;
    }
    if (preferred != nullptr && options_.soft) return chosen = preferred;
    Require(fallback == nullptr, "no device matches '", request.ToString(),
            "'. With allow_soft_placement it would run on ", fallback ? fallback->name : "");
    Fail(Code::kInvalidArgument, "no task that this session can see matches '", request.ToString(),
         "'");
  }

  Graph& graph_;
  const PlacementRequests& requests_;
  DeviceCatalog& catalog_;
  const PlacementOptions& options_;
  const int first_;
  std::vector<Group> groups_;
  bool has_met_gpu_ = false;
  std::map<std::string, DeviceName> merged_names_;
  absl::flat_hash_map<const DeviceName*, const DeviceInfo*> choices_;
};

}  // namespace

void Place(Graph& graph, const PlacementRequests& requests, DeviceCatalog& catalog,
           const PlacementOptions& options) {
  Placer(graph, requests, catalog, options).Run();
}

}  // namespace headrace
