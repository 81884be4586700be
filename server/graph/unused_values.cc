#include <algorithm>
#include <ranges>

#include "kernels/core/op_table.h"
#include "server/graph/optimize.h"

namespace headrace {
namespace {

// Whether the node does nothing but compute numbers, from inputs that control edges can stand for.
bool OnlyComputes(const Graph& graph, const Node& node) {
  const auto is_plain_input = [&](Endpoint input) {
    return !graph.TypeOf(input).is_ref && graph[input.node].role != Role::kSwitch;
  };
  const auto is_numbers = [](EdgeType type) { return IsPlain(type.dtype); };
  return node.role == Role::kCompute && !node.is_root && !node.HasEffects() &&
         !node.inputs.empty() && !node.info->outputs.empty() &&
         node.info->op->cost != Cost::kBlocking && !node.info->attrs.Has("f") &&
         node.op() != "EnsureShape" && node.op() != "_ParallelConcatUpdate" &&
         std::ranges::all_of(node.inputs, is_plain_input) &&
         std::ranges::all_of(node.info->outputs, is_numbers);
}

}  // namespace

void SkipUnusedValues(Graph& graph, const OpTable& ops) {
  std::vector<int> uses(graph.size());
  for (const Node& node : graph.nodes) {
    for (const Endpoint input : node.inputs) ++uses[input.node];
  }
  for (const int index : TopologicalOrder(graph) | std::views::reverse) {
    Node& node = graph[index];
    if (uses[index] > 0 || !OnlyComputes(graph, node)) continue;
    Node skipped = MakeNode(ops, "NoOp", node.name());
    skipped.device = node.device;
    skipped.controls = std::move(node.controls);
    for (const Endpoint input : node.inputs) {
      --uses[input.node];
      skipped.controls.push_back(input.node);
    }
    Deduplicate(skipped.controls);
    node = std::move(skipped);
  }
}

}  // namespace headrace
