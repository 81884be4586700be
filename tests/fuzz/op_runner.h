// Runs a GraphDef by calling its kernels one by one, with no importer or executor in the way.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "kernels/core/op_table.h"
#include "protos/graph.pb.h"

namespace headrace {

const OpTable& AllOps();

// "name:1" as the name and the output.
std::pair<std::string, int> SplitInput(const std::string& input);

// Runs every node once, in order but after its inputs, and returns the outputs of those that
// succeed. Reports each outcome to Reached. A call that takes long is cancelled, and must then end.
//
// A plain value on a ref or resource input becomes a variable. There is no library: each letter of
// a function's name gives results, as the source file's `Results` lists.
std::map<std::string, std::vector<Tensor>> RunCalls(const pb::GraphDef& graph);

}  // namespace headrace
