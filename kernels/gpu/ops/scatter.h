#pragma once

#include "kernels/gpu/ops/gpu_device.h"

namespace headrace::gpu {

// Combines the rows of `updates`, or its one element, with those of `target` that `indices` names.
// Throws if the shapes do not suit. Indices that are out of range are skipped.
void ScatterRows(GpuDevice& device, Operation combine, const Tensor& indices, const Tensor& updates,
                 Tensor& target);

// Throws unless `updates` has the shape of `batch` followed by that of `slice`.
void RequireUpdateShape(const Shape& updates, Shape batch, const Shape& slice);

}  // namespace headrace::gpu
