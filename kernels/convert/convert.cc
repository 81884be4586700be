#include "kernels/convert/convert.h"

#include <cmath>
#include <limits>
#include <type_traits>

#include "kernels/core/dispatch.h"

namespace headrace {
namespace {

template <typename To, typename From>
To ConvertOne(From x) {
  if constexpr (std::is_integral_v<To>) {
    using Limits = std::numeric_limits<To>;
    if (std::isnan(x)) return 0;
    if (x <= static_cast<From>(Limits::min())) return Limits::min();
    if (x >= static_cast<From>(Limits::max())) return Limits::max();
  }
  return static_cast<To>(x);
}

template <typename To, typename From>
void ConvertRun(const From* __restrict from, int64_t count, To* __restrict to) {
  constexpr int kGroup = 16;  // The compiler vectorizes only loops of a known length.
  int64_t i = 0;
  for (; i + kGroup <= count; i += kGroup) {
    for (int k = 0; k < kGroup; ++k) to[i + k] = ConvertOne<To>(from[i + k]);
  }
  for (; i < count; ++i) to[i] = ConvertOne<To>(from[i]);
}

template <typename Sources, typename Targets>
void ConvertAll(const Tensor& from, Tensor& to) {
  Dispatch<Sources>(from.dtype(), [&]<typename From>() {
    Dispatch<Targets>(to.dtype(), [&]<typename To>() {
      ConvertRun(from.raw<From>(), from.num_elements(), to.mutable_raw<To>());
    });
  });
}

}  // namespace

Tensor ConvertNumbers(const Tensor& from, DType dtype) {
  if (from.dtype() == dtype) return from;
  Tensor to(dtype, from.shape());
  if (dtype == DType::kFloat || dtype == DType::kDouble) {
    ConvertAll<Types<Reals, Float16s>, Floats>(from, to);
  } else if (dtype == DType::kComplex64 || dtype == DType::kComplex128) {
    ConvertAll<Complexes, Complexes>(from, to);
  } else {
    ConvertAll<Floats, Types<Ints, Float16s>>(from, to);
  }
  return to;
}

}  // namespace headrace
