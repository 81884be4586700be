#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "kernels/core/device.h"

namespace headrace {

// Appends the GPUs that `choice` names: "all", "none" or numbers such as "0,2". If there are none
// to be had, "all" logs the reason, and numbers throw it.
//
// The plugin is the file in HEADRACE_GPU_PLUGIN, or else the CUDA plugin that came with the
// program.
void AddGpus(std::string_view choice, ThreadPool& pool, BlockingPool& blocking_pool,
             std::vector<std::unique_ptr<Device>>& devices);

}  // namespace headrace
