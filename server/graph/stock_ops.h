// Nodes on tasks that are TensorFlow's own server.
#pragma once

#include "server/graph/placer.h"

namespace headrace {

// Gives types to those whose ops Headrace lacks, among the placed nodes from `first` on. From then
// on they pass for stateful ops of the table. A node that its task does not know either stays as it
// is.
void AdoptStockOps(Graph& graph, int first, DeviceCatalog& catalog);

// For a graph that has its transfers: mends what TensorFlow's executor would take differently.
void AdaptToStockTasks(Graph& graph, const OpTable& ops);

}  // namespace headrace
