#pragma once

#include "server/graph/graph.h"

namespace headrace {

// These replace several nodes by one. Every node must be in use on entry; the replaced ones are
// left for RemoveUnusedNodes.

// Takes what follows a product or a convolution into it.
void Fuse(Graph& graph, const OpTable& ops);
// Joins element-wise float ops, so that their intermediate values never leave the cache.
void FuseElementwise(Graph& graph, const OpTable& ops);

}  // namespace headrace
