// Tensors as serialized TensorProtos, byte for byte as TensorFlow writes them.
#pragma once

#include <string>
#include <string_view>

#include "kernels/core/tensor.h"

namespace headrace {

// Where the elements of a string tensor go: into string_val, or into tensor_content.
enum class StringLayout { kList, kPacked };

std::string SerializeTensor(const Tensor& tensor, StringLayout layout);

// Throws INVALID_ARGUMENT on anything but a valid tensor.
Tensor ParseTensor(std::string_view serialized);

}  // namespace headrace
