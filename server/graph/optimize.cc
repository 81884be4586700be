#include "server/graph/optimize.h"

#include "server/graph/fuse.h"

namespace headrace {
namespace {

bool IsBypassable(const Graph& graph, const Node& node) {
  if (node.op() != "Identity" && node.op() != "StopGradient" &&
      node.op() != "PlaceholderWithDefault") {
    return false;
  }
  const Node& source = graph[node.inputs[0].node];
  // The Identity of a ref is a read, and one that the client put on another device is a transfer.
  return node.controls.empty() && !graph.TypeOf(node.inputs[0]).is_ref &&
         source.role != Role::kEnter && source.role != Role::kNextIteration &&
         (node.device == source.device || !node.info->origin.empty());
}

}  // namespace

void BypassIdentities(Graph& graph) {
  std::vector<Endpoint> shortcuts(graph.size());
  const auto rewire = [&](Node& node) {
    for (Endpoint& input : node.inputs) {
      if (shortcuts[input.node].node >= 0) input = shortcuts[input.node];
    }
  };
  for (const int index : TopologicalOrder(graph)) {
    rewire(graph[index]);
    if (IsBypassable(graph, graph[index])) shortcuts[index] = graph[index].inputs[0];
  }
}

void Optimize(Graph& graph, const OpTable& ops, const Context& host, OptimizerOptions options) {
  BypassIdentities(graph);
  RemoveUnusedNodes(graph);
  SkipUnusedValues(graph, ops);
  if (options.fold_constants) FoldConstants(graph, ops, host);
  RemoveUnusedNodes(graph);
  if (options.fuse) {
    Fuse(graph, ops);
    RemoveUnusedNodes(graph);
    FuseElementwise(graph, ops);
    RemoveUnusedNodes(graph);
  }
}

}  // namespace headrace
