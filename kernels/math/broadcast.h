// NumPy's broadcasting rule: shapes align at their last dimension, and a size of 1, or a missing
// dimension, stretches to match the other.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "kernels/core/shape.h"

namespace headrace {

// The shape to which both stretch. Throws INVALID_ARGUMENT if there is none.
Shape BroadcastShapes(const Shape& a, const Shape& b);
std::optional<Shape> TryBroadcastShapes(const Shape& a, const Shape& b);

// For each dimension of `to`, how many elements apart its neighbours lie in a tensor of shape
// `from`: 0 where that tensor is stretched. Throws INVALID_ARGUMENT if it does not stretch to `to`.
std::vector<int64_t> BroadcastStrides(const Shape& from, const Shape& to);

}  // namespace headrace
