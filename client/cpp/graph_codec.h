// Writes GraphDefs piece by piece. Pieces that are joined make one message.
#pragma once

#include "absl/strings/cord.h"
#include "kernels/core/attrs.h"

namespace headrace::pb {
class NodeDef;
}  // namespace headrace::pb

namespace headrace::client {

struct NodeData;

// Both share the elements of large tensors. In the second, `attrs` are those of `def`, decoded, and
// `def` loses the tensors that are taken from there.
void AppendNode(const NodeData& node, absl::Cord& graph_def);
void AppendNode(pb::NodeDef& def, const Attrs& attrs, absl::Cord& graph_def);

// Throws RESOURCE_EXHAUSTED if the graph is too large for a message.
absl::Cord WithVersions(absl::Cord graph_def, int producer);

}  // namespace headrace::client
