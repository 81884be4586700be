// Finds the stretches of a graph that can run as plain sequences, without the counters and queues
// of dataflow. A block waits for all its inputs and then yields all its outputs, so it may hold
// only nodes that would have waited for the same things anyway.
#pragma once

#include <vector>

#include "server/exec/bound_graph.h"

namespace headrace {

// Nodes in the order in which to run them: either cheap nodes of one frame, or one whole loop that
// has only cheap nodes. A loop is a contiguous run that begins with all its Enters, and so is each
// loop inside it.
using Block = std::vector<int>;

// A node is cheap unless it may wait, is declared heavy, or is marked in `costly`.
std::vector<Block> FindBlocks(const BoundGraph& bound, const std::vector<bool>& costly);

// The frame in whose iterations a node counts as running. Enters and Exits belong to their loop.
inline int HomeFrame(const BoundGraph& bound, int node) {
  return bound.graph[node].role == Role::kEnter ? bound.frames.output_frame[node]
                                                : bound.frames.input_frame[node];
}

}  // namespace headrace
