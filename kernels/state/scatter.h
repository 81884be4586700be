// The one scatter: it combines consecutive slices of `updates` with chosen slices of a target.
#pragma once

#include <cstdint>
#include <vector>

#include "kernels/core/call.h"

namespace headrace {

// Which slices of a target to update. The target is seen as a sequence of slices of `size`
// elements, and update i goes to the one at positions[i], or nowhere if that is kSkipped.
struct Slices {
  static constexpr int64_t kSkipped = -1;
  std::vector<int64_t> positions;
  int64_t size = 0;
};

// These check every shape and index, and throw INVALID_ARGUMENT.
//
// One row of the target for each index. `updates` has the shape of `indices` followed by that of a
// row, or is a scalar.
Slices LocateRows(const Shape& target, const Tensor& indices, const Shape& updates);
// The leading coordinates of each slice lie along the last dimension of `indices`, or are its
// elements if it is a vector.
Slices LocateByCoordinates(const Shape& target, const Tensor& indices, const Shape& updates,
                           bool skip_out_of_range);

// Calls visit(i, positions[i]) for every update that is not skipped, perhaps on several threads.
// The updates of one position run on one thread and in order, so results never vary.
void ForEachSlice(const Call& call, const Slices& slices, int64_t element_cost,
                  absl::FunctionRef<void(int64_t update, int64_t position)> visit);

enum class Combiner { kAssign, kAdd, kSubtract, kMultiply, kDivide, kMin, kMax };

// `updates` has one slice for each position, or is a scalar, and may share memory with `target`.
// Integer division by zero throws before anything is written.
void Scatter(const Call& call, Combiner combiner, const Slices& slices, Tensor updates,
             Tensor& target);

// Throws INVALID_ARGUMENT if an element is zero.
void RequireNoZeros(const Tensor& divisors);

}  // namespace headrace
