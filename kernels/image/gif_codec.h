#pragma once

#include <string_view>

#include "kernels/core/tensor.h"

namespace headrace {

// Returns uint8 [frames, height, width, 3], each frame drawn over the one before. As in TensorFlow,
// the canvas has the size of the largest frame, and no frame is ever erased. Throws
// INVALID_ARGUMENT on a bad file.
Tensor DecodeGif(std::string_view file, bool first_frame_only);

}  // namespace headrace
