// A group is a node and those before it whose values only the group uses. kernels/fused/fused.h has
// the kernel's side.
#include <algorithm>
#include <ranges>

#include "absl/container/flat_hash_set.h"
#include "kernels/core/op_table.h"
#include "server/graph/fuse.h"

namespace headrace {
namespace {

constexpr std::string_view kFusedOp = "_HeadraceElementwise";
constexpr size_t kMaxParts = 64;
// Two ops gain too little to make up for the loss of the quick path for scalars.
constexpr size_t kMinParts = 3;
constexpr int kUnused = -1, kUsedOutside = -2;

absl::flat_hash_set<std::string> FusableOps(const OpTable& ops) {
  const std::vector<AttrDef>& attrs = ops.Get(kFusedOp).signature.attrs;
  absl::flat_hash_set<std::string> names;
  for (const AttrValue& name : std::ranges::find(attrs, "ops", &AttrDef::name)->allowed) {
    names.insert(name.As<std::string>("ops"));
  }
  return names;
}

// `group` has each node before its inputs. The first is replaced.
void Replace(Graph& graph, const OpTable& ops, const std::vector<int>& group) {
  std::vector<Endpoint> inputs;
  std::vector<int> controls;
  for (const int index : group | std::views::reverse) {
    controls.insert(controls.end(), graph[index].controls.begin(), graph[index].controls.end());
    for (const Endpoint input : graph[index].inputs) {
      if (std::ranges::count(group, input.node) + std::ranges::count(inputs, input) == 0) {
        inputs.push_back(input);
      }
    }
  }
  const auto position = [&](Endpoint value) -> int64_t {
    const auto part = std::ranges::find(group, value.node);
    return part != group.end() ? std::ssize(inputs) + (group.end() - part - 1)
                               : std::ranges::find(inputs, value) - inputs.begin();
  };
  std::vector<std::string> op_names, names, origins;
  std::vector<int64_t> operands;
  for (const int index : group | std::views::reverse) {
    const Node& node = graph[index];
    op_names.push_back(node.op());
    names.push_back(node.name());
    origins.push_back(node.info->origin);
    operands.insert(operands.end(), {position(node.inputs.front()), position(node.inputs.back())});
  }
  Node& last = graph[group[0]];
  NodeInfo info = MakeNodeInfo(ops.Get(kFusedOp), last.name(),
                               {{"N", std::ssize(inputs)},
                                {"ops", op_names},
                                {"operands", operands},
                                {"names", names},
                                {"origins", origins}});
  info.origin = last.info->origin;
  last.info = std::make_shared<const NodeInfo>(std::move(info));
  last.id = -1;
  last.inputs = std::move(inputs);
  Deduplicate(controls);
  last.controls = std::move(controls);
}

}  // namespace

void FuseElementwise(Graph& graph, const OpTable& ops) {
  const absl::flat_hash_set<std::string> fusable = FusableOps(ops);
  // A ref is read when its consumer runs, which fusing would put off.
  const auto is_fusable = [&](const Node& node) {
    const auto is_float = [&](Endpoint in) { return graph.TypeOf(in) == EdgeType{DType::kFloat}; };
    return fusable.contains(node.op()) && std::ranges::all_of(node.inputs, is_float) &&
           !IsStock(node.device);
  };
  std::vector<int> user(graph.size(), kUnused);  // The one group that uses each node.
  for (int index = 0; index < graph.size(); ++index) {
    const Node& node = graph[index];
    if (node.is_root) user[index] = kUsedOutside;
    for (const int control : node.controls) user[control] = kUsedOutside;
    for (const Endpoint input : node.inputs) {
      if (!is_fusable(node) || graph[input.node].device != node.device) {
        user[input.node] = kUsedOutside;
      }
    }
  }
  std::vector<std::vector<int>> groups;
  for (const int index : TopologicalOrder(graph) | std::views::reverse) {
    if (!is_fusable(graph[index])) continue;
    int group = user[index];
    if (group < 0 || groups[group].size() == kMaxParts) {
      group = static_cast<int>(groups.size());
      groups.emplace_back();
    }
    groups[group].push_back(index);
    for (const Endpoint input : graph[index].inputs) {
      int& known = user[input.node];
      known = known == kUnused || known == group ? group : kUsedOutside;
    }
  }
  for (const std::vector<int>& group : groups) {
    if (group.size() >= kMinParts) Replace(graph, ops, group);
  }
}

}  // namespace headrace
