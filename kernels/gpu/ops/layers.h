#pragma once

#include "kernels/gpu/plugin/commands.h"
#include "kernels/nn/window.h"

namespace headrace::gpu {

Window WindowOf(const nn::Window& window);

}  // namespace headrace::gpu
