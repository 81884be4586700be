#pragma once

#include "client/cpp/graph.h"

namespace headrace::pb {
class GraphDef;
}  // namespace headrace::pb

namespace headrace::client {

// Scope::Import for a graph that is already parsed. Throws.
void ImportGraph(const Scope& scope, pb::GraphDef graph_def);

}  // namespace headrace::client
