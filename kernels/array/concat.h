// Joins tensors of any one dtype. Everything here throws INVALID_ARGUMENT if there are no parts or
// their dtypes or shapes do not suit. Negative axes count from the end, and without a pool the
// calling thread does all the work.
#pragma once

#include <cstdint>
#include <span>

#include "kernels/core/tensor.h"
#include "kernels/core/thread_pool.h"

namespace headrace {

// Joins along an existing axis. Given a single part, the result shares its memory.
Tensor Concat(std::span<const Tensor> parts, int64_t axis, ThreadPool* pool = nullptr);

// Joins parts of one shape along a new axis. Given a single part, the result shares its memory.
Tensor Stack(std::span<const Tensor> parts, int64_t axis, ThreadPool* pool = nullptr);

// Stacks along a new first axis, after growing each part to `part_shape` at the far end of every
// dimension. `padding` holds the one element that fills the new cells.
Tensor StackPadded(std::span<const Tensor> parts, const Shape& part_shape, const Tensor& padding);

// Copies `from` to the same coordinates of `to`, which has its rank and is nowhere smaller.
void CopyToCorner(const Tensor& from, Tensor& to);

}  // namespace headrace
