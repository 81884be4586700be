// Turns a run-time dtype into a compile-time type for a generic lambda.
#pragma once

#include <cstdint>
#include <string>

#include "kernels/core/dtype.h"
#include "kernels/core/error.h"
#include "kernels/core/variant.h"

namespace headrace {

// Dispatch<Floats, int32_t>(dtype, [&]<typename T>() { ... }). Throws if `dtype` is not listed.
template <typename... List, typename Body>
void Dispatch(DType dtype, Body&& body) {
  const bool found = AnyType<List...>([&]<typename T>() {
    if (dtype != kDTypeOf<T>) return false;
    body.template operator()<T>();
    return true;
  });
  Require(found, "The dtype ", dtype, " is not supported here");
}

// For code that only moves elements: seven instantiations cover every dtype. T is std::string,
// Variant, or a plain type of the right size, to be used with Tensor::raw<T>(). T{} is zero.
template <typename Body>
void DispatchBySize(DType dtype, Body&& body) {
  if (dtype == DType::kString) return body.template operator()<std::string>();
  if (!IsPlain(dtype)) return body.template operator()<Variant>();
  switch (ElementSize(dtype)) {
    case 1:
      return body.template operator()<uint8_t>();
    case 2:
      return body.template operator()<uint16_t>();
    case 4:
      return body.template operator()<uint32_t>();
    case 8:
      return body.template operator()<uint64_t>();
    case 16:
      return body.template operator()<Complex128>();
    default:
      Fail(Code::kInvalidArgument, "The dtype ", dtype, " has no elements");
  }
}

}  // namespace headrace
