#pragma once

#include <string>
#include <vector>

#include "protos/graph.pb.h"

namespace headrace {

// The graphs in a GraphDef, MetaGraph or SavedModel, in binary or text form, or in a SavedModel's
// folder. The content tells which it is. Throws NOT_FOUND or INVALID_ARGUMENT.
std::vector<pb::GraphDef> ReadModelGraphs(const std::string& path);

}  // namespace headrace
