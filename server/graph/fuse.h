#pragma once

#include "server/graph/graph.h"

namespace headrace {

// Replaces chains of nodes by fused ops. Every node must be in use on entry; the replaced ones are
// left for RemoveUnusedNodes.
void Fuse(Graph& graph, const OpTable& ops);

}  // namespace headrace
