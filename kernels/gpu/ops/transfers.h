// The kernels that move a value between the host's memory and a GPU's.
#pragma once

#include <memory>

#include "kernels/core/kernel.h"
#include "kernels/gpu/ops/gpu_device.h"

namespace headrace::gpu {

// The GPU that has the value, or some element of a list in it. Null if there is none.
Accelerator* FindHolder(const Tensor& value);

// The value in a form that may leave the GPU, once the device has caught up. That covers the
// elements of lists. A resource handle loses its ownership, as it does between tasks.
Tensor StartDownloads(GpuDevice& device, const Tensor& value);

// Each takes a value wherever it is. Only the last has to wait.
std::unique_ptr<Kernel> NewUploadKernel();
std::unique_ptr<Kernel> NewConstantUploadKernel();  // For an input that never changes.
std::unique_ptr<Kernel> NewDownloadKernel();

}  // namespace headrace::gpu
