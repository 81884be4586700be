#pragma once

#include <string_view>

#include "kernels/core/tensor.h"

namespace headrace {

// Reads an uncompressed file of 8, 24 or 32 bits a pixel as uint8 [height, width, channels].
// `channels` is 3 or 4, or 0 for as many as the file has. As in TensorFlow, a palette is ignored.
// Throws INVALID_ARGUMENT on a bad file.
Tensor DecodeBmp(std::string_view file, int channels);

}  // namespace headrace
