// Encodes the pictures that summaries carry.
#pragma once

#include <string>

#include "kernels/core/tensor.h"

namespace headrace {

// A PNG file of a uint8, float or double image [height, width, channels]. Floats are scaled to fill
// the range of a byte: from black if none is negative, else with zero as grey. A pixel with a
// channel that is not finite takes `bad_color`, a vector of bytes.
std::string RenderImage(const Tensor& image, const Tensor& bad_color);

}  // namespace headrace
