#pragma once

#include "kernels/gpu/ops/gpu_device.h"
#include "kernels/math/reducer.h"

namespace headrace::gpu {

// Fills `result` with what remains of `x` once the axes are combined, times `scale`. Sums are taken
// in float and as a tree, in an order that depends only on the shape.
void Reduce(GpuDevice& device, Operation combine, Tensor x, const AxisSet& axes, Tensor& result,
            float scale = 1);

}  // namespace headrace::gpu
