// Static shapes, by the rules of docs/shape-rules.md.
#pragma once

#include <span>

#include "client/cpp/op_catalog.h"

namespace headrace::client {

// What is known about a tensor before the graph runs.
struct StaticValue {
  EdgeType type;
  PartialShape shape;
  Tensor constant;              // Valid if the elements are known.
  PartialShape variable_shape;  // For a resource: that of the variable behind it.
};

// Fills in the shapes of `outputs`, which come with their types. A rule that this library does not
// know leaves them unknown. Throws INVALID_ARGUMENT if no step could run the node.
void ApplyShapeRule(const OpEntry& op, const Attrs& attrs, std::span<const StaticValue> inputs,
                    std::span<StaticValue> outputs);

}  // namespace headrace::client
