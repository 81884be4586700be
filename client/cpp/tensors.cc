#include "client/cpp/tensors.h"

#include <cmath>
#include <limits>

#include "client/cpp/guard.h"
#include "kernels/core/dispatch.h"

namespace headrace::client {
namespace {

// Holds every number of every dtype exactly.
using Wide = std::complex<long double>;
static_assert(std::numeric_limits<long double>::digits >= 64);

using Convertible = Types<Numbers, Float16s, bool>;

bool IsConvertible(DType dtype) {
  return AnyType<Convertible>([&]<typename T>() { return dtype == kDTypeOf<T>; });
}

template <typename T>
Wide Load(const void* elements, int64_t index) {
  return Wide(static_cast<Widened<T>>(static_cast<const T*>(elements)[index]));
}

template <typename T>
bool Store(const Wide& value, void* elements, int64_t index) {
  T& element = static_cast<T*>(elements)[index];
  if constexpr (kIsComplex<T>) {
    element = T(value);
    return true;
  } else {
    const long double real = value.real();
    if constexpr (std::is_integral_v<T>) {
      using Limits = std::numeric_limits<T>;
      if (real != std::trunc(real) || real < Limits::min() || real > Limits::max()) return false;
    }
    element = static_cast<T>(real);
    return value.imag() == 0;
  }
}

Tensor Convert(const Tensor& tensor, DType dtype) {
  Require(IsConvertible(tensor.dtype()) && IsConvertible(dtype), "Cannot convert ", tensor.dtype(),
          " to ", dtype);
  Wide (*load)(const void*, int64_t) = nullptr;
  bool (*store)(const Wide&, void*, int64_t) = nullptr;
  Dispatch<Convertible>(tensor.dtype(), [&]<typename T>() { load = Load<T>; });
  Dispatch<Convertible>(dtype, [&]<typename T>() { store = Store<T>; });
  Tensor converted(dtype, tensor.shape());
  for (int64_t i = 0; i < tensor.num_elements(); ++i) {
    if (!store(load(tensor.data(), i), converted.mutable_data(), i)) {
      Fail(Code::kInvalidArgument, "The value ",
           tensor.Reshaped({tensor.num_elements()}).Row(i).Summarize(1), " does not fit ", dtype);
    }
  }
  return converted;
}

}  // namespace

absl::StatusOr<Tensor> AllocateTensor(DType dtype, const std::vector<int64_t>& dims) {
  return Guard([&] {
    Require(dtype != DType::kInvalid && static_cast<int>(dtype) < kNumDTypes,
            "A tensor needs a valid dtype");
    return Tensor(dtype, Shape(dims));
  });
}

absl::StatusOr<Tensor> ConvertTensor(const Tensor& tensor, DType dtype) {
  return Guard([&] { return tensor.dtype() == dtype ? tensor : Convert(tensor, dtype); });
}

}  // namespace headrace::client
