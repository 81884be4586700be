// The reduction driver.
#pragma once

#include <bitset>

#include "kernels/core/call.h"
#include "kernels/math/loop.h"
#include "kernels/math/vector_loops.h"

namespace headrace {

// One associative operation on one dtype.
struct Reducer {
  RowFold fold;  // For elements that lie side by side.
  Loop combine;  // For whole rows, element by element.
};

using AxisSet = std::bitset<Shape::kMaxRank>;

// The elements that remain of `x` once the axes are reduced, in the given shape. A long axis is
// reduced as a tree of blocks of fixed size, so float sums are accurate and do not depend on the
// number of threads. If there is nothing to reduce, the result shares the elements of `x`.
Tensor Reduce(const Call& c, const Reducer& reducer, Tensor x, const AxisSet& axes, Shape shape);

// One level of that tree: folds each row of `x`, taken as `rows` rows, in blocks. The result has
// one row of block results for each.
Tensor FoldBlocks(const Call& c, RowFold fold, const Tensor& x, int64_t rows);

}  // namespace headrace
