// The inner loops of the strided copy, which work on two dimensions at a time.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/core/dtype.h"

namespace headrace {

// One dimension of a copy. The strides are in bytes.
struct CopyAxis {
  int64_t size;
  int64_t from_stride;
  int64_t to_stride;
};

using PlaneCopier = void (*)(const std::byte* from, std::byte* to, CopyAxis rows, CopyAxis columns);

// The loop for cells of `cell_size` bytes. For a plain dtype that is any power of two up to 16,
// and the cells need no alignment; for the others it is the size of an element.
PlaneCopier SelectPlaneCopier(DType dtype, int64_t cell_size);

}  // namespace headrace
