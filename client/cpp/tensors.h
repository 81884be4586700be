// Makes and reads tensors without exceptions. The members of Tensor and Shape do the same jobs, but
// throw headrace::Error when they are misused.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "kernels/core/tensor.h"

namespace headrace::client {

// A tensor to fill through mutable_data(). Numbers start uninitialized, and strings empty.
absl::StatusOr<Tensor> AllocateTensor(DType dtype, const std::vector<int64_t>& dims);

// A tensor with a copy of `values`, in row-major order.
template <typename T>
absl::StatusOr<Tensor> MakeTensor(const std::vector<int64_t>& dims, const std::vector<T>& values) {
  static_assert(kDTypeOf<T> != DType::kInvalid, "No dtype has this element type");
  absl::StatusOr<Tensor> tensor = AllocateTensor(kDTypeOf<T>, dims);
  if (!tensor.ok()) return tensor;
  if (tensor->num_elements() != std::ssize(values)) {
    return absl::InvalidArgumentError(absl::StrCat("The shape ", tensor->shape(), " needs ",
                                                   tensor->num_elements(), " values, not ",
                                                   values.size()));
  }
  std::copy(values.begin(), values.end(), tensor->mutable_raw<T>());
  return tensor;
}

// A view of the elements, which lasts until `tensor` is moved or destroyed.
template <typename T>
absl::StatusOr<std::span<const T>> Elements(const Tensor& tensor) {
  static_assert(kDTypeOf<T> != DType::kInvalid, "No dtype has this element type");
  if (StorageType(tensor.dtype()) != kDTypeOf<T>) {
    return absl::InvalidArgumentError(
        absl::StrCat("The tensor holds ", tensor.dtype(), ", not ", kDTypeOf<T>));
  }
  return tensor.flat<T>();
}
template <typename T>
void Elements(const Tensor&& tensor) = delete;

// The same numbers in another dtype. Floating types round. Any other change of a value, such as 1.5
// or 300 as an int8, is INVALID_ARGUMENT.
absl::StatusOr<Tensor> ConvertTensor(const Tensor& tensor, DType dtype);

}  // namespace headrace::client
