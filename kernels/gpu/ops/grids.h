#pragma once

#include <span>

#include "kernels/array/strided_copy.h"
#include "kernels/gpu/plugin/commands.h"

namespace headrace::gpu {

// Where one view's elements lie for a grid.
struct Walk {
  int64_t offset = 0;
  int64_t strides[kMaxRank] = {};
};

// Covers views that have the same sizes, none of them 0, with as few and as long loops as possible.
// That takes one grid unless more than kMaxRank loops remain.
void ForEachGrid(std::span<const StridedView> views,
                 absl::FunctionRef<void(const Grid&, std::span<const Walk>)> visit);

}  // namespace headrace::gpu
