#pragma once

#include <vector>

#include "server/graph/graph.h"
#include "server/graph/library.h"

namespace headrace {

// A function as a graph of its own, with an _Arg for each argument and a _Retval for each result.
struct FunctionGraph {
  Graph graph;
  std::vector<DType> arg_types;
  std::vector<DType> result_types;
  bool stateful = false;
};

// `callee` may also name a table op. Throws NOT_FOUND if it names nothing.
FunctionGraph BuildFunctionGraph(const OpTable& ops, const Library& library, const FuncRef& callee);

}  // namespace headrace
