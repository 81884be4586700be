#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/cpp/graph.h"

namespace headrace {

// One of a file's graphs, with all that it takes to run it. Paths are absolute.
struct Model {
  struct Port {
    std::string tensor;
    DType dtype = DType::kInvalid;
    PartialShape shape;
  };
  // By key. The parts of a sparse or ragged value are "key.values", "key.0" and so on.
  using Ports = std::map<std::string, Port>;
  struct Signature {
    Ports inputs;
    Ports outputs;
  };
  struct Saver {
    std::string path_tensor;
    std::string restore_node;
  };

  std::string description;  // "SavedModel, tags serve"
  client::Graph graph;
  std::map<std::string, Signature> signatures;
  std::optional<Saver> saver;
  std::optional<std::string> checkpoint;      // The one that was saved with the graph.
  std::vector<std::string> init_nodes;        // To run after the variables are restored.
  std::map<std::string, std::string> assets;  // From a tensor to the path that it is fed.
  std::map<std::string, int> op_counts;       // With the nodes inside functions.
  int num_functions = 0;
};

// Without `tags`, takes the only graph or the one for serving. Throws.
Model LoadModel(const std::string& path, const std::vector<std::string>& tags, bool clear_devices);

// The outputs of the nodes that no other node reads or waits for.
std::vector<client::Output> UnreadOutputs(const client::Graph& graph);

}  // namespace headrace
