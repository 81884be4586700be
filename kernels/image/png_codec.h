// PNG files to and from tensors [height, width, channels] of uint8 or uint16. Both directions throw
// INVALID_ARGUMENT on what they cannot handle.
#pragma once

#include <string>
#include <string_view>

#include "kernels/core/tensor.h"

namespace headrace {

// `channels` is 1, 3 or 4, or 0 for as many as the file has.
Tensor DecodePng(std::string_view file, int channels, DType dtype);

// `compression` is a level of zlib, and -1 its default.
std::string EncodePng(const Tensor& image, int compression = -1);

}  // namespace headrace
