// Reads the integer tensors that ops take as shapes, axes and indices, whatever their width.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "kernels/core/tensor.h"

namespace headrace {

// A few numbers, often one for each dimension. Usual ranks need no allocation.
using IntList = absl::InlinedVector<int64_t, 8>;

IntList ToIntList(std::span<const int64_t> values);
// The elements of a tensor of any shape.
IntList ToIntList(const Tensor& tensor);
// The same, but throws with `what` as the tensor's name unless it is a vector.
IntList ReadIntVector(const Tensor& tensor, std::string_view what);
// The same for a scalar or a vector.
IntList ReadIntOrVector(const Tensor& tensor, std::string_view what);

// A signed tensor as int64: itself, if it is that already.
Tensor WidenToInt64(const Tensor& tensor);

// A tensor of int16, int32 or int64. Throws if a value does not fit.
Tensor MakeIntTensor(DType dtype, Shape shape, std::span<const int64_t> values);
Tensor MakeIntVector(DType dtype, std::span<const int64_t> values);

// "[1,0]": the coordinates of the element at `position`, for messages. Empty for a scalar.
std::string CoordinatesOf(int64_t position, const Shape& shape);

// Arithmetic on sizes that a client chose. These throw on overflow.
int64_t AddSizes(int64_t a, int64_t b);
int64_t MultiplySizes(int64_t a, int64_t b);

}  // namespace headrace
