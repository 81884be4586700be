// Undoes what TensorFlow's optimizers have made of a graph before they sent it here. Their ops turn
// back into those of the table, which Headrace's own passes then fuse in their own way.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/graph/builder.h"

namespace headrace {

// Most such ops are only another name for an op of the table, or for a fusion.
std::string PlainOpName(const OpTable& ops, const std::string& name);

// These take plain names.
bool IsFusion(std::string_view name);
const OpDef& FusionOp(std::string_view name);

// Adds the nodes that the fusion stands for, and returns its outputs.
std::vector<Endpoint> Unfuse(GraphBuilder& builder, const Site& site, const NodeInfo& node,
                             std::vector<Endpoint> inputs, const std::vector<int>& controls);

// tf.distribute copies a dataset by writing it as a graph and reading that back. Headrace cannot
// write one, so a DatasetFromGraph of a DatasetToGraph becomes the dataset itself.
void SkipDatasetRoundTrip(GraphBuilder& builder, int reader);

}  // namespace headrace
