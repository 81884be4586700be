#pragma once

#include <cstdint>
#include <string_view>

#include "kernels/core/tensor.h"

namespace headrace {

// Sets element `index` from a field of a text file, or returns false if it is no such number. The
// dtype must be string, int32, int64, float or double. Spaces around a number are allowed.
bool ParseField(std::string_view text, Tensor& tensor, int64_t index);

}  // namespace headrace
