#pragma once

#include <algorithm>

#include "kernels/core/call.h"

namespace headrace {

// The lines of a tensor along one axis, seen as [outer, length, inner]. Lines that lie side by side
// come in bundles, so that loops over them read memory in order.
class Lines {
 public:
  static constexpr int64_t kMaxWidth = 256;

  // Throws if the axis is out of range.
  Lines(const Shape& shape, int64_t axis)
      : outer_(shape.Product(0, shape.Axis(axis))),
        length_(shape.dim(axis)),
        inner_(shape.Product(shape.Axis(axis) + 1, shape.rank())) {}

  int64_t length() const { return length_; }
  // How many elements apart the neighbours in a line are.
  int64_t stride() const { return inner_; }

  // Calls `body` for each bundle, in parallel, with the offset of its first element, the number of
  // its first line, and how many lines it has. Empty lines are skipped.
  void ForEachBundle(
      const Call& c,
      absl::FunctionRef<void(int64_t offset, int64_t line, int64_t width)> body) const {
    if (length_ == 0) return;
    const int64_t bundles = inner_ / kMaxWidth + (inner_ % kMaxWidth != 0 ? 1 : 0);
    c.ParallelFor(outer_ * bundles, length_ * std::min(inner_, kMaxWidth),
                  [&](int64_t begin, int64_t end) {
                    for (int64_t item = begin; item < end; ++item) {
                      const int64_t slab = item / bundles, column = item % bundles * kMaxWidth;
                      body(slab * length_ * inner_ + column, slab * inner_ + column,
                           std::min(kMaxWidth, inner_ - column));
                    }
                  });
  }

 private:
  const int64_t outer_;
  const int64_t length_;
  const int64_t inner_;
};

}  // namespace headrace
