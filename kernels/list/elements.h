// Between one tensor and the elements of a list or array. Everything here throws INVALID_ARGUMENT
// on shapes that do not fit.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/core/call.h"

namespace headrace {

// Throws RESOURCE_EXHAUSTED if that many elements, even unset ones, could never fit in memory.
void RequireRoomForElements(int64_t count);

// These cut along dimension 0. The pieces share one buffer that no ref variable can change.
std::vector<Tensor> SplitIntoRows(Tensor whole);
std::vector<Tensor> SplitByLengths(Tensor whole, const Tensor& lengths);

// Joins elements of `element_shape`, of which there may be none, into output 0. Unset elements
// count as zeros.
void OutputStacked(Call& call, std::span<const Tensor> elements, const Shape& element_shape);

// Joins elements along dimension 0 into output 0, and gives their lengths as output 1. All must be
// set. `row_shape` is for when there are none.
void OutputConcatenated(Call& call, std::span<const Tensor> elements, const Shape& row_shape);

// What is known of a shape without its first dimension.
PartialShape RowShapeOf(const PartialShape& shape);

// Like PartialShape::IsCompatibleWith, but it allocates nothing.
bool Fits(const Shape& shape, const PartialShape& pattern);

}  // namespace headrace
