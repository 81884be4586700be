#include "kernels/gpu/ops/grids.h"

#include <algorithm>

namespace headrace::gpu {

void ForEachGrid(std::span<const StridedView> views,
                 absl::FunctionRef<void(const Grid&, std::span<const Walk>)> visit) {
  IntList sizes, axes;  // Of each loop, innermost first. It has the strides of that axis.
  for (int axis = views[0].rank() - 1; axis >= 0; --axis) {
    const int64_t size = views[0].sizes[axis];
    const auto continues = [&](const StridedView& view) {
      return view.strides[axis] == view.strides[axes.back()] * sizes.back();
    };
    if (size == 1) continue;
    if (!sizes.empty() && std::ranges::all_of(views, continues)) {
      sizes.back() *= size;
    } else {
      sizes.push_back(size);
      axes.push_back(axis);
    }
  }
  const int rank = std::min<int>(kMaxRank, std::ssize(sizes));
  Grid grid = {std::max(rank, 1), {1}};
  absl::InlinedVector<Walk, Map::kMaxOperands> walks(views.size());
  for (int i = 0; i < rank; ++i) {
    grid.sizes[i] = sizes[i];
    for (size_t k = 0; k < views.size(); ++k) walks[k].strides[i] = views[k].strides[axes[i]];
  }
  int64_t count = 1;
  for (size_t i = rank; i < sizes.size(); ++i) count *= sizes[i];
  for (int64_t index = 0; index < count; ++index) {
    for (size_t k = 0; k < views.size(); ++k) {
      walks[k].offset = views[k].offset;
      for (int64_t i = rank, rest = index; i < std::ssize(sizes); rest /= sizes[i++]) {
        walks[k].offset += rest % sizes[i] * views[k].strides[axes[i]];
      }
    }
    visit(grid, walks);
  }
}

}  // namespace headrace::gpu
