#pragma once

#include "server/graph/graph.h"

namespace headrace {

// Makes a GPU's partition ready for the executor. It decides in which memory each value is, gives
// each node its GPU or CPU kernel, and adds a copy wherever a value is needed in the other memory.
//
// Floats are on the device. Other values are there from the GPU kernel that makes them until
// something needs them on the host. What enters or leaves the partition is on the host, except for
// floats between two GPUs of one task.
Graph AssignMemory(Graph graph);

}  // namespace headrace
