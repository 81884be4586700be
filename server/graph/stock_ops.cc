#include "server/graph/stock_ops.h"

#include <algorithm>

#include "kernels/core/op_table.h"

namespace headrace {
namespace {

const OpDef& StockOp() {
  static const auto* const kOp = new OpDef{.stateful = true};
  return *kOp;
}

// There, a control edge from a Recv is live even if the value is dead.
void RelayDeadSignals(Graph& graph, const OpTable& ops, int index,
                      absl::flat_hash_map<int, int>& relays) {
  for (size_t k = 0; k < graph[index].controls.size(); ++k) {
    const int recv = graph[index].controls[k];
    if (graph[recv].role != Role::kRecv) continue;
    const auto [relay, is_new] = relays.try_emplace(recv, graph.size());
    graph[index].controls[k] = relay->second;
    if (!is_new) continue;
    Node node = MakeNode(ops, "Identity", graph[recv].name() + "/_relay",
                         {{"T", graph.TypeOf({recv}).dtype}});
    node.inputs = {{recv}};
    node.device = graph[recv].device;
    graph.Add(std::move(node));
  }
}

// Only its master knows this op.
void LowerParallelConcat(Graph& graph, const OpTable& ops, int index) {
  const NodeInfoPtr info = graph[index].info;
  Node axis = MakeConstant(ops, info->name + "/_axis", Tensor::Scalar(int32_t{0}));
  axis.controls = {graph[index].inputs[0].node};
  axis.device = graph[index].device;
  const int added = graph.Add(std::move(axis));
  graph[index].inputs.push_back({added});
  graph[index].info = MakeNode(ops, "ConcatV2", info->name,
                               {{"T", info->attr<DType>("T")}, {"N", info->attr<int64_t>("N")}})
                          .info;
}

}  // namespace

void AdaptToStockTasks(Graph& graph, const OpTable& ops) {
  absl::flat_hash_map<int, int> relays;
  for (int i = 0; i < graph.size(); ++i) {
    if (!IsStock(graph[i].device)) continue;
    if (graph[i].op() == "ParallelConcat" && graph[i].inputs.size() > 1) {
      LowerParallelConcat(graph, ops, i);
    } else if (graph[i].op() == "ParallelConcat") {
      graph[i].info =
          MakeNode(ops, "Identity", graph[i].name(), {{"T", graph.TypeOf({i}).dtype}}).info;
    }
    RelayDeadSignals(graph, ops, i, relays);
  }
}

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
    // A function calls an output by a name, which the task does not tell.
    if (!outputs || (!info.origin.empty() && outputs->size() > 1)) continue;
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
