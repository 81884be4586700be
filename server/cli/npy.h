// NumPy's .npy format, versions 1 to 3.
#pragma once

#include <string>

#include "kernels/core/tensor.h"

namespace headrace {

// Takes numbers and booleans of any byte order and memory order, bytes, and text, which becomes
// UTF-8. Throws on anything else.
Tensor ReadNpy(const std::string& path);

// Strings are written as bytes, bfloat16 as float32, and quantized types as integers. Throws on
// the other dtypes that NumPy lacks.
void WriteNpy(const Tensor& tensor, const std::string& path);

}  // namespace headrace
