// Turns blocks of random bits into uniform and normal variates.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "kernels/random/philox.h"

namespace headrace {

// The variates that one block yields: four floats or two doubles.
template <typename T>
using Variates = std::array<T, sizeof(Philox::Block) / sizeof(T)>;

// Uniform in [0, 1).
template <typename T>
Variates<T> UniformVariates(const Philox::Block& x) {
  if constexpr (sizeof(T) == sizeof(float)) {
    return {ToUnitFloat(x[0]), ToUnitFloat(x[1]), ToUnitFloat(x[2]), ToUnitFloat(x[3])};
  } else {
    return {ToUnitDouble(x[0], x[1]), ToUnitDouble(x[2], x[3])};
  }
}

// Standard normal, by the Box-Muller transform of each pair of uniform variates.
template <typename T>
Variates<T> NormalVariates(const Philox::Block& x) {
  constexpr T kSmallest = 1e-7;  // Keeps the logarithm finite.
  Variates<T> v = UniformVariates<T>(x);
  for (size_t i = 0; i < v.size(); i += 2) {
    const T radius = std::sqrt(-2 * std::log(std::max(v[i], kSmallest)));
    const auto angle = static_cast<T>(2 * std::numbers::pi * v[i + 1]);
    v[i] = radius * std::sin(angle);
    v[i + 1] = radius * std::cos(angle);
  }
  return v;
}

}  // namespace headrace
