// Partitions in the forms in which TensorFlow's own server runs them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/graph/partition.h"

namespace headrace {
namespace pb {
class FunctionDef;
class GraphDef;
}  // namespace pb

// The rendezvous keys under which a step's feeds are sent and its fetches asked for.
struct StockKeys {
  std::vector<std::string> feeds;
  std::vector<std::string> fetches;
};

// One task's share of a session's plan, for RegisterGraph.
StockKeys ExportStockGraph(const std::vector<const Partition*>& partitions, uint64_t plan,
                           pb::GraphDef& out);

// How a partition's feeds and fetches relate to the arguments and results of its function.
struct ComponentLayout {
  struct Argument {
    int feed = 0;
    DType dtype = DType::kInvalid;
    bool is_handle = false;  // The feed is the id of a value that the task keeps.
  };

  std::vector<Argument> arguments;
  int op_id_feed = -1;       // If there are results: the feed with the op id to keep them under.
  std::vector<int> outputs;  // For each fetch, the output number to keep its result under.
};

// One device's share of an eager call's plan, as a component function. TensorFlow itself does the
// work of kLookUpOp and kKeepOp.
ComponentLayout ExportComponent(const Partition& partition, const std::string& name,
                                pb::FunctionDef& out);

}  // namespace headrace
