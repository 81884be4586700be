#include "server/graph/graph.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/strip.h"
#include "kernels/core/op_table.h"

namespace headrace {

Role RoleOf(std::string_view op_name) {
  static const auto* const kRoles = new absl::flat_hash_map<std::string_view, Role>{
      {"Const", Role::kConst},       {"HostConst", Role::kConst},
      {"Switch", Role::kSwitch},     {"_SwitchN", Role::kSwitch},
      {"Merge", Role::kMerge},       {"Enter", Role::kEnter},
      {"Exit", Role::kExit},         {"NextIteration", Role::kNextIteration},
      {"LoopCond", Role::kLoopCond}, {"ControlTrigger", Role::kControlTrigger},
      {"_Arg", Role::kArg},          {"_Retval", Role::kRetval},
      {"_Send", Role::kSend},        {"_Recv", Role::kRecv},
  };
  const auto it = kRoles->find(absl::StripPrefix(op_name, "Ref"));
  return it == kRoles->end() ? Role::kCompute : it->second;
}

Node::Node(NodeInfo node_info)
    : info(std::make_shared<const NodeInfo>(std::move(node_info))),
      role(info->op != nullptr ? RoleOf(info->op_name) : Role::kCompute) {}

bool Node::HasEffects() const {
  return (info->op != nullptr && info->op->stateful) ||
         std::ranges::any_of(info->inputs, &EdgeType::is_ref);
}

const Tensor* Graph::ConstantAt(Endpoint endpoint) const {
  const Node& node = nodes[endpoint.node];
  if (node.role != Role::kConst) return nullptr;
  const Tensor& value = node.info->attr<Tensor>("value");
  return value.dtype() == node.info->outputs[0].dtype ? &value : nullptr;
}

int Graph::Add(Node node) {
  nodes.push_back(std::move(node));
  return size() - 1;
}

Node MakeNode(const OpTable& ops, std::string_view op, std::string name, Attrs attrs) {
  return Node(MakeNodeInfo(ops.Get(op), std::move(name), std::move(attrs)));
}

Node MakeConstant(const OpTable& ops, std::string name, Tensor value) {
  value.Freeze();
  return MakeNode(ops, "Const", std::move(name), {{"dtype", value.dtype()}, {"value", value}});
}

std::vector<int> TopologicalOrder(const Graph& graph, int first) {
  enum State : uint8_t { kNew, kOpen, kDone };
  struct Visit {
    int node;
    size_t next_edge;
  };
  std::vector<State> states(graph.size() - first, kNew);
  std::vector<int> order;
  std::vector<Visit> stack;
  for (int start = first; start < graph.size(); ++start) {
    if (states[start - first] == kNew) stack.push_back({start, 0});
    while (!stack.empty()) {
      const auto [index, edge] = stack.back();
      const Node& node = graph[index];
      if (edge == node.inputs.size() + node.controls.size()) {
        states[index - first] = kDone;
        order.push_back(index);
        stack.pop_back();
        continue;
      }
      states[index - first] = kOpen;
      ++stack.back().next_edge;
      const bool is_data = edge < node.inputs.size();
      const int source =
          is_data ? node.inputs[edge].node : node.controls[edge - node.inputs.size()];
      if (source < first || states[source - first] == kDone) continue;
      if (is_data && node.role == Role::kMerge && graph[source].role == Role::kNextIteration)
        continue;
      if (states[source - first] == kOpen) {
        FailAt(*node.info, Code::kInvalidArgument, "The graph has a cycle through the node '",
               node.name(), "'");
      }
      stack.push_back({source, 0});
    }
  }
  return order;
}

void RemoveUnusedNodes(Graph& graph) {
  std::vector<bool> used(graph.size());
  std::vector<int> pending;
  const auto use = [&](int node) {
    if (!used[node]) pending.push_back(node);
    used[node] = true;
  };
  for (int i = 0; i < graph.size(); ++i) {
    if (graph[i].is_root) use(i);
  }
  while (!pending.empty()) {
    const Node& node = graph[pending.back()];
    pending.pop_back();
    for (const Endpoint input : node.inputs) use(input.node);
    for (const int control : node.controls) use(control);
  }
  std::vector<int> positions(graph.size());
  Graph kept;
  for (int i = 0; i < graph.size(); ++i) {
    if (used[i]) positions[i] = kept.Add(std::move(graph[i]));
  }
  for (Node& node : kept.nodes) {
    for (Endpoint& input : node.inputs) input.node = positions[input.node];
    for (int& control : node.controls) control = positions[control];
  }
  graph = std::move(kept);
}

void RequireImplemented(const NodeInfo& node) {
  if (node.op != nullptr) return;
  FailAt(node, Code::kNotFound, "Op type not registered '", node.op_name,
         "': Headrace does not implement it, and the graph has no function of that name");
}

void Deduplicate(std::vector<int>& nodes) {
  std::ranges::sort(nodes);
  nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
}

}  // namespace headrace
