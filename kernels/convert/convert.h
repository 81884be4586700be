// For kernels that take many dtypes but compute in one.
#pragma once

#include "kernels/core/tensor.h"

namespace headrace {

// Converts real numbers to or from float or double, or complex numbers to the other width, and
// shares the elements if the dtype is already right. Integers saturate, and take NaN as 0.
Tensor ConvertNumbers(const Tensor& from, DType dtype);

}  // namespace headrace
