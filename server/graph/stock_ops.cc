#include "server/graph/stock_ops.h"

#include <algorithm>

#include "kernels/core/op_table.h"

namespace headrace {
namespace {

const OpDef& StockOp() {
  static const auto* const kOp = new OpDef{.stateful = true};
  return *kOp;
}

}  // namespace

void AdoptStockOps(Graph& graph, int first, DeviceCatalog& catalog) {
  const auto is_candidate = [](const Node& node) {
    return node.info->op == nullptr && IsStock(node.device);
  };
  const std::span<const Node> added = std::span(graph.nodes).subspan(first);
  if (std::ranges::none_of(added, is_candidate)) return;
  absl::flat_hash_map<int, int> last_output_used;
  for (const Node& node : added) {
    for (const Endpoint input : node.inputs) {
      int& last = last_output_used.try_emplace(input.node, 0).first->second;
      last = std::max(last, input.output);
    }
  }
  const auto has_type = [&](Endpoint value) {
    return value.output < std::ssize(graph[value.node].info->outputs);
  };
  for (const int index : TopologicalOrder(graph, first)) {
    Node& node = graph[index];
    if (!is_candidate(node) || !std::ranges::all_of(node.inputs, has_type)) continue;
    NodeInfo info = *node.info;
    for (const Endpoint input : node.inputs) info.inputs.push_back(graph.TypeOf(input));
    std::optional<std::vector<EdgeType>> outputs = catalog.AskOutputs(node, info.inputs);
    if (!outputs) continue;
    const auto used = last_output_used.find(index);
    if (used != last_output_used.end() && used->second >= std::ssize(*outputs)) {
      FailAt(info, Code::kInvalidArgument, "The node '", info.name, "' has no output ",
             used->second);
    }
    for (EdgeType& input : info.inputs) input.is_ref = false;  // It may well only read.
    info.outputs = std::move(*outputs);
    info.op = &StockOp();
    node.info = std::make_shared<const NodeInfo>(std::move(info));
  }
}

}  // namespace headrace
