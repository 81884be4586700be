// The hot float32 loops, compiled for several instruction sets.
#pragma once

#include <cstdint>

#include "kernels/math/loop.h"

namespace headrace {

// Reduces each of `rows` consecutive rows of `length` elements to one. An empty row gives the
// reduction's identity.
using RowFold = void (*)(const void* x, int64_t rows, int64_t length, void* out);

// What a softmax was normalized by: y = exp(x - max) / sum.
template <typename T>
struct SoftmaxScale {
  T max;
  T sum;
};

// Results are within a few units in the last place for every argument, and NaN passes through.
struct VectorLoops {
  Loop add, subtract, multiply, divide, maximum, minimum, squared_difference;
  Loop negate, square, floor, reciprocal, sqrt, rsqrt;
  Loop exp, log, log1p, sin, cos, tanh, sigmoid, erf, erfc;
  Loop relu, relu6, elu, selu, softplus;
  Loop leaky_relu;  // The second operand is the slope.
  Loop relu_grad, relu6_grad, tanh_grad, sigmoid_grad;
  RowFold sum_rows, sum_squares_rows, max_rows, min_rows;
  // One row, which `y` may overwrite.
  SoftmaxScale<float> (*softmax)(const float* x, float* y, int64_t n);
};

inline constexpr double kSeluScale = 1.0507009873554805;
inline constexpr double kSeluScaleTimesAlpha = 1.7580993408473768;

// The loops that suit this processor. Thread-safe.
const VectorLoops& BestVectorLoops();

}  // namespace headrace
