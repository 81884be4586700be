// Ops that Headrace lacks, on tasks that are TensorFlow's own server.
#pragma once

#include "server/graph/placer.h"

namespace headrace {

// Gives types to such nodes among those from `first` on, which must have been placed. From then on
// they pass for stateful ops of the table. A node that its task does not know either stays as it
// is.
void AdoptStockOps(Graph& graph, int first, DeviceCatalog& catalog);

}  // namespace headrace
