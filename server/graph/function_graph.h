#pragma once

#include <vector>

#include "server/graph/graph.h"
#include "server/graph/library.h"
#include "server/graph/placer.h"

namespace headrace {
namespace pb {
class GraphDef;
}  // namespace pb

// A function as a graph of its own, with an _Arg for each argument and a _Retval for each result.
struct FunctionGraph {
  Graph graph;
  std::vector<DType> arg_types;
  std::vector<DType> result_types;
  bool stateful = false;
};

// For a function that may span devices.
struct FunctionPlacement {
  DeviceCatalog& catalog;
  const DeviceInfo* device = nullptr;  // That of the call, and of the nodes that ask for no other.
  std::vector<std::string> args;       // The device of each argument.
  bool soft = false;
  bool has_transfers = false;  // It is one device's share of a function that TensorFlow has cut.
};

// `callee` may also name a table op. Throws NOT_FOUND if it names nothing. With a placement, each
// _Retval is on the device where TensorFlow would leave that result.
FunctionGraph BuildFunctionGraph(const OpTable& ops, const Library& library, const FuncRef& callee,
                                 const FunctionPlacement* placement = nullptr);

// The same for a graph with _Retvals of its own, and no arguments.
FunctionGraph BuildFunctionGraph(const OpTable& ops, const Library& library,
                                 const pb::GraphDef& graph_def);

}  // namespace headrace
