// Graphs as protos: for other tasks, and for clients that ask to see them.
#pragma once

#include <string>
#include <vector>

#include "server/graph/graph.h"

namespace headrace {
namespace pb {
class GraphDef;
class PartitionDef;
}  // namespace pb

// The node's inputs as a NodeDef spells them.
std::vector<std::string> InputNames(const Graph& graph, const Node& node);
void ExportGraphDef(const Graph& graph, pb::GraphDef& out);

void EncodePartition(const Graph& graph, pb::PartitionDef& out);
// Checks every attr and edge. The nodes get no devices.
Graph DecodePartition(const pb::PartitionDef& proto, const OpTable& ops);

}  // namespace headrace
