// The one-dimensional loops from which element-wise kernels and reductions are built.
#pragma once

#include <cstdint>
#include <string>
#include <type_traits>

#include "kernels/core/dtype.h"

namespace headrace {

// Computes `n` results from up to three arrays; the unused ones may be null. `out` may be one of
// the arrays but must not otherwise overlap them. If bit k of `repeated` is set, array k holds a
// single value that stands for all n. That is never so for all arrays at once.
using LoopFunction = void (*)(const void* x, const void* y, const void* z, void* out, int64_t n,
                              unsigned repeated);

// Rough costs, in cycles per four elements.
inline constexpr int kInstructionCost = 2;
inline constexpr int kDivisionCost = 40;
inline constexpr int kLibraryCallCost = 150;
inline constexpr int kSeriesCost = 2000;

struct Loop {
  LoopFunction run = nullptr;
  int cost = kInstructionCost;
  // If false, `repeated` must be 0. Loops over strings and variants must take repeats.
  bool takes_repeats = false;
};

namespace internal {

template <typename Function, typename T>
auto Evaluate(const T* x, int64_t i, const T* y, int64_t j, const T* z, int64_t k) {
  if constexpr (requires { Function()(*x); }) {
    return Function()(x[i]);
  } else if constexpr (requires { Function()(*x, *y); }) {
    return Function()(x[i], y[j]);
  } else {
    return Function()(x[i], y[j], z[k]);
  }
}

template <typename Function, typename T, int kCost>
void EvaluateAll(const void* first, const void* second, const void* third, void* results, int64_t n,
                 [[maybe_unused]] unsigned repeated) {
  const auto *x = static_cast<const T*>(first), *y = static_cast<const T*>(second),
             *z = static_cast<const T*>(third);
  auto* out = static_cast<decltype(Evaluate<Function>(x, 0, y, 0, z, 0))*>(results);
  if constexpr (std::is_same_v<T, std::string>) {
    for (int64_t i = 0; i < n; ++i) {
      out[i] = Evaluate<Function>(x, repeated & 1 ? 0 : i, y, repeated & 2 ? 0 : i, z, 0);
    }
  } else if constexpr (std::is_arithmetic_v<T> && kCost == kInstructionCost) {
#pragma omp simd
    for (int64_t i = 0; i < n; ++i) out[i] = Evaluate<Function>(x, i, y, i, z, i);
  } else {
    for (int64_t i = 0; i < n; ++i) out[i] = Evaluate<Function>(x, i, y, i, z, i);
  }
}

}  // namespace internal

// The loop for a lambda without captures that takes one to three values of type T. Its return type
// is the element type of the output, so spell it out where integers would be promoted. At
// kInstructionCost the loop is vectorized, and the lambda must not throw.
template <typename Function, typename T, int kCost = kInstructionCost>
inline constexpr Loop kLoop = {&internal::EvaluateAll<std::remove_const_t<Function>, T, kCost>,
                               std::is_arithmetic_v<T> ? kCost : 8 * kCost,
                               std::is_same_v<T, std::string>};

// Functions that both element-wise ops and reductions use. The last two pass NaN on.
inline constexpr auto kPlus = []<typename T>(const T& x, const T& y) { return T(x + y); };
inline constexpr auto kMinus = []<typename T>(T x, T y) { return T(x - y); };
inline constexpr auto kTimes = []<typename T>(T x, T y) { return T(x * y); };
// NOLINTBEGIN(misc-redundant-expression): y != y tests any type for NaN.
inline constexpr auto kLarger = []<typename T>(T x, T y) { return x < y || y != y ? y : x; };
inline constexpr auto kSmaller = []<typename T>(T x, T y) { return y < x || y != y ? y : x; };
// NOLINTEND(misc-redundant-expression)

// The complex conjugate, which for a real number is the number.
template <typename T>
T Conjugate(T x) {
  if constexpr (kIsComplex<T>) return std::conj(x);
  return x;
}

}  // namespace headrace
