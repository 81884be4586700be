// Sums, differences, products, extremes, signs and rounding, element by element.
#include <cmath>

#include "kernels/math/elementwise.h"
#include "kernels/math/families.h"

namespace headrace {
namespace {

void AllocateCrossProduct(Call& c) {
  const Shape& shape = c.input(0).RequireMinRank(1, "a");
  kPairwise.apply(c);
  if (shape.dim(-1) != 3) {
    Fail(Code::kFailedPrecondition, "A cross product needs vectors of size 3, but a has shape ",
         shape);
  }
}

void DefineBinary(OpTable& ops) {
  ops.Define("Add(x: T, y: T) -> (z: T); T: {floats, index, complex, uint8, int8, int16, string}")
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .CpuFor<float>(VectorizedUnlessTiny<&VectorLoops::add, decltype(kPlus)>)
      .Cpu<double, SignedInts, uint8_t, Complexes, std::string>(Each(kPlus));
  ops.Define("AddV2(x: T, y: T) -> (z: T); T: {real, complex}")
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .CpuFor<float>(VectorizedUnlessTiny<&VectorLoops::add, decltype(kPlus)>)
      .Cpu<double, Ints, Complexes>(Each(kPlus));
  ops.Define("Sub(x: T, y: T) -> (z: T); T: {real, complex}")
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .CpuFor<float>(VectorizedUnlessTiny<&VectorLoops::subtract, decltype(kMinus)>)
      .Cpu<double, Ints, Complexes>(Each(kMinus));
  ops.Define("Mul(x: T, y: T) -> (z: T); T: {real, complex}")
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .CpuFor<float>(VectorizedUnlessTiny<&VectorLoops::multiply, decltype(kTimes)>)
      .Cpu<double, Ints, Complexes>(Each(kTimes));
  ops.Define("MulNoNan(x: T, y: T) -> (z: T); T: {floats, complex}")
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .Cpu<Floats, Complexes>(Each([]<typename T>(T x, T y) { return y == T(0) ? T(0) : x * y; }));
  ops.Define("SquaredDifference(x: T, y: T) -> (z: T); T: {floats, index, complex}")
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .CpuFor<float>(Vectorized<&VectorLoops::squared_difference>)
      .Cpu<double, Indices, Complexes>(
          Each([](auto x, auto y) { return Conjugate(x - y) * (x - y); }));
  ops.Define("Maximum(x: T, y: T) -> (z: T); T: {real}")
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .CpuFor<float>(VectorizedUnlessTiny<&VectorLoops::maximum, decltype(kLarger)>)
      .Cpu<double, Ints>(Each(kLarger));
  ops.Define("Minimum(x: T, y: T) -> (z: T); T: {real}")
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .CpuFor<float>(VectorizedUnlessTiny<&VectorLoops::minimum, decltype(kSmaller)>)
      .Cpu<double, Ints>(Each(kSmaller));
}

void DefineUnary(OpTable& ops) {
  ops.Define("Neg(x: T) -> (y: T); T: {floats, index, complex, int8, int16}")
      .Shape(kElementwise)
      .Float16ViaFloat()
      .CpuFor<float>(Vectorized<&VectorLoops::negate>)
      .Cpu<double, SignedInts, Complexes>(Each([]<typename T>(T x) -> T { return -x; }));
  ops.Define("Square(x: T) -> (y: T); T: {real, complex}")
      .Shape(kElementwise)
      .Float16ViaFloat()
      .CpuFor<float>(Vectorized<&VectorLoops::square>)
      .Cpu<double, Ints, Complexes>(Each([]<typename T>(T x) -> T { return x * x; }));
  ops.Define("Abs(x: T) -> (y: T); T: {floats, index, int8, int16}")
      .Shape(kElementwise)
      .Float16ViaFloat()
      .Cpu<Floats>(Each([](auto x) { return std::abs(x); }))
      .Cpu<SignedInts>(Each([]<typename T>(T x) -> T { return x < 0 ? -x : x; }));
  ops.Define("Sign(x: T) -> (y: T); T: {floats, index, complex, int8, int16}")
      .Shape(kElementwise)
      .Float16ViaFloat()
      .Cpu<Floats, SignedInts>(Each([]<typename T>(T x) -> T {
        return x > 0 ? 1 : x < 0 ? -1 : x;
      }))
      .Cpu<Complexes>(Each([]<typename T>(T x) { return x == T(0) ? T(0) : x / std::abs(x); }));
}

void DefineRounding(OpTable& ops) {
  ops.Define("Floor(x: T) -> (y: T); T: {floats}")
      .Shape(kElementwise)
      .Float16ViaFloat()
      .CpuFor<float>(Vectorized<&VectorLoops::floor>)
      .Cpu<double>(Each<kDivisionCost>([](double x) { return std::floor(x); }));
  ops.Define("Ceil(x: T) -> (y: T); T: {floats}")
      .Shape(kElementwise)
      .Float16ViaFloat()
      .Cpu<Floats>(Each<kDivisionCost>([](auto x) { return std::ceil(x); }));
  const auto to_nearest_even = Each<kDivisionCost>([](auto x) { return std::rint(x); });
  ops.Define("Rint(x: T) -> (y: T); T: {floats}")
      .Shape(kElementwise)
      .Float16ViaFloat()
      .Cpu<Floats>(to_nearest_even);
  ops.Define("Round(x: T) -> (y: T); T: {floats, index, complex, int8, int16}")
      .Shape(kElementwise)
      .Float16ViaFloat()
      .Cpu<Floats>(to_nearest_even)
      .Cpu<Indices>(Each([](auto x) { return x; }));
  ops.Define("NextAfter(x1: T, x2: T) -> (output: T); T: {double, float} = float")
      .Shape(kBroadcast)
      .Cpu<Floats>(Each<kDivisionCost>([](auto x, auto y) { return std::nextafter(x, y); }));
}

}  // namespace

void DefineArithmetic(OpTable& ops) {
  DefineBinary(ops);
  DefineUnary(ops);
  DefineRounding(ops);
  ops.Define("Cross(a: T, b: T) -> (product: T); T: {real}")
      .Shape({"same", AllocateCrossProduct})
      .Float16ViaFloat()
      .Cpu<Reals>([]<typename T>(Call& c) {
        const std::span<const T> a = c.input<T>(0), b = c.input<T>(1);
        const std::span<T> product = c.output<T>(0);
        for (size_t i = 0; i < a.size(); i += 3) {
          const T x = a[i + 1] * b[i + 2] - a[i + 2] * b[i + 1];
          const T y = a[i + 2] * b[i] - a[i] * b[i + 2];
          const T z = a[i] * b[i + 1] - a[i + 1] * b[i];
          product[i] = x;
          product[i + 1] = y;
          product[i + 2] = z;
        }
      });
}

}  // namespace headrace
