#include "kernels/array/int_inputs.h"

#include "kernels/core/dispatch.h"

namespace headrace {
namespace {

void Widen(const Tensor& tensor, int64_t* out) {
  Dispatch<Indices, int16_t, int8_t, uint8_t>(tensor.dtype(), [&]<typename T>() {
    std::copy_n(tensor.raw<T>(), tensor.num_elements(), out);
  });
}

}  // namespace

IntList ToIntList(std::span<const int64_t> values) { return {values.begin(), values.end()}; }

IntList ToIntList(const Tensor& tensor) {
  IntList values(tensor.num_elements());
  Widen(tensor, values.data());
  return values;
}

IntList ReadIntVector(const Tensor& tensor, std::string_view what) {
  tensor.RequireRank(1, what);
  return ToIntList(tensor);
}

IntList ReadIntOrVector(const Tensor& tensor, std::string_view what) {
  Require(tensor.rank() <= 1, what, " must be a scalar or a vector but has shape ", tensor.shape());
  return ToIntList(tensor);
}

Tensor WidenToInt64(const Tensor& tensor) {
  if (tensor.dtype() == DType::kInt64) return tensor;
  Tensor wide(DType::kInt64, tensor.shape());
  Widen(tensor, wide.mutable_raw<int64_t>());
  return wide;
}

Tensor MakeIntTensor(DType dtype, Shape shape, std::span<const int64_t> values) {
  Tensor tensor(dtype, {std::ssize(values)});
  Dispatch<Indices, int16_t>(dtype, [&]<typename T>() {
    T* out = tensor.mutable_raw<T>();
    for (const int64_t value : values) {
      Require(value == static_cast<T>(value), "The result ", value, " does not fit in ", dtype);
      *out++ = static_cast<T>(value);
    }
  });
  return std::move(tensor).Reshaped(std::move(shape));
}

Tensor MakeIntVector(DType dtype, std::span<const int64_t> values) {
  return MakeIntTensor(dtype, {std::ssize(values)}, values);
}

std::string CoordinatesOf(int64_t position, const Shape& shape) {
  std::string text;
  for (int axis = 0; axis < shape.rank(); ++axis) {
    const int64_t coordinate = position / shape.Product(axis + 1, shape.rank()) % shape.dim(axis);
    absl::StrAppend(&text, axis == 0 ? "[" : ",", coordinate);
  }
  return text.empty() ? text : text + "]";
}

int64_t AddSizes(int64_t a, int64_t b) {
  int64_t sum = 0;
  Require(!__builtin_add_overflow(a, b, &sum), "The size ", a, " + ", b, " overflows");
  return sum;
}

int64_t MultiplySizes(int64_t a, int64_t b) {
  int64_t product = 0;
  Require(!__builtin_mul_overflow(a, b, &product), "The size ", a, " * ", b, " overflows");
  return product;
}

}  // namespace headrace
