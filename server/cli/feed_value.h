#pragma once

#include <string>

#include "kernels/core/tensor.h"

namespace headrace {

// The value of a --feed: a .npy file, or a literal such as 3, true, [[1, 2]] or, for strings, any
// text. It is converted to `dtype`, unless that is unknown. Throws.
Tensor ReadFeedValue(const std::string& text, DType dtype);

}  // namespace headrace
