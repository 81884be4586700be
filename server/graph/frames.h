#pragma once

#include <string>
#include <vector>

#include "server/graph/graph.h"

namespace headrace {

// The loops of a graph. Frame 0 is the outside.
struct Frames {
  struct Frame {
    int parent = -1;
    int depth = 0;
    std::string name;
    int64_t parallel_iterations = 1;
  };

  std::vector<Frame> frames;
  // For each node, the frame of its inputs and that of its outputs. Only Enter and Exit change it.
  std::vector<int> input_frame;
  std::vector<int> output_frame;
};

// Throws INVALID_ARGUMENT if edges cross frames in any other way.
Frames FindFrames(const Graph& graph);

}  // namespace headrace
