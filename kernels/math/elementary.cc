// Powers, roots, exponentials, logarithms and trigonometry.
#include <cmath>

#include "kernels/math/elementwise.h"
#include "kernels/math/families.h"

namespace headrace {
namespace {

template <typename T>
T LogOnePlus(T x) {
  if constexpr (kIsComplex<T>) {
    if (!(std::norm(x) < 0.25)) return std::log(T(1) + x);
    return {std::log1p(2 * x.real() + std::norm(x)) / 2, std::atan2(x.imag(), 1 + x.real())};
  } else {
    return std::log1p(x);
  }
}

template <typename T>
T ExpMinusOne(T x) {
  if constexpr (kIsComplex<T>) {
    const auto half_sine = std::sin(x.imag() / 2);
    return {std::expm1(x.real()) * std::cos(x.imag()) - 2 * half_sine * half_sine,
            std::exp(x.real()) * std::sin(x.imag())};
  } else {
    return std::expm1(x);
  }
}

using Power = decltype([](auto x, auto y) { return std::pow(x, y); });
using Same = decltype([](auto x) { return x; });
using Square = decltype([](auto x) { return x * x; });
using Cube = decltype([](auto x) { return x * x * x; });

// Squares and cubes, as in losses and GELU, need no call to the C library.
template <typename T>
void RaiseFloats(Call& c) {
  const T exponent = c.input(1).num_elements() == 1 ? c.input<T>(1)[0] : 0;
  // The gradient of a square raises to 1.
  if (exponent == 1) return RunLoop(c, kLoop<Same, T>, {&c.input(0)}, c.output(0));
  if (exponent != 2 && exponent != 3) return RunLoop(c, kLoop<Power, T, kLibraryCallCost>);
  RunLoop(c, exponent == 2 ? kLoop<Square, T> : kLoop<Cube, T>, {&c.input(0)}, c.output(0));
}

template <typename T>
T RaiseInteger(T base, T exponent) {
  Require(exponent >= 0, "Integers to negative integer powers are not allowed");
  T result = 1;
  for (; exponent > 0; exponent /= 2, base *= base) {
    if (exponent % 2 != 0) result *= base;
  }
  return result;
}

// Defines `name`(x) for floats and complex numbers, with a vector loop for float if there is one.
template <Loop VectorLoops::* kVectorLoop = nullptr, typename Function>
void DefineFunction(OpTable& ops, std::string_view name, Function function) {
  OpBuilder op = ops.Define(absl::StrCat(name, "(x: T) -> (y: T); T: {floats, complex}"));
  op.Shape(kElementwise).Float16ViaFloat().Cpu<double, Complexes>(Each<kLibraryCallCost>(function));
  if constexpr (kVectorLoop == nullptr) {
    op.Cpu<float>(Each<kLibraryCallCost>(function));
  } else {
    op.CpuFor<float>(Vectorized<kVectorLoop>);
  }
}

void DefinePowers(OpTable& ops) {
  ops.Define("Pow(x: T, y: T) -> (z: T); T: {floats, index, complex, int8, int16}")
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .Cpu<Floats>([]<typename T>(Call& c) { RaiseFloats<T>(c); })
      .Cpu<Complexes>(Each<kLibraryCallCost>(Power()))
      .Cpu<SignedInts>(Each<kDivisionCost>([](auto x, auto y) { return RaiseInteger(x, y); }));
  DefineFunction<&VectorLoops::sqrt>(ops, "Sqrt", [](auto x) { return std::sqrt(x); });
  DefineFunction<&VectorLoops::rsqrt>(ops, "Rsqrt",
                                      []<typename T>(T x) { return T(1) / std::sqrt(x); });
  // A gradient of zero stays zero even where the slope is infinite.
  ops.Define("SqrtGrad(y: T, dy: T) -> (z: T); T: {floats, complex}")
      .Shape(kSameCount)
      .Float16ViaFloat()
      .Cpu<Floats, Complexes>(
          Each([]<typename T>(T y, T dy) { return dy == T(0) ? dy : T(0.5) * dy / Conjugate(y); }));
  ops.Define("RsqrtGrad(y: T, dy: T) -> (z: T); T: {floats, complex}")
      .Shape(kSameCount)
      .Float16ViaFloat()
      .Cpu<Floats, Complexes>(Each([]<typename T>(T y, T dy) {
        return dy == T(0) ? dy : T(-0.5) * (dy * Conjugate(y)) * Conjugate(y * y);
      }));
}

void DefineExponentials(OpTable& ops) {
  DefineFunction<&VectorLoops::exp>(ops, "Exp", [](auto x) { return std::exp(x); });
  DefineFunction(ops, "Expm1", [](auto x) { return ExpMinusOne(x); });
  DefineFunction<&VectorLoops::log>(ops, "Log", [](auto x) { return std::log(x); });
  DefineFunction<&VectorLoops::log1p>(ops, "Log1p", [](auto x) { return LogOnePlus(x); });
  ops.Define("Xlogy(x: T, y: T) -> (z: T); T: {floats, complex}")
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .Cpu<Floats, Complexes>(Each<kLibraryCallCost>(
          []<typename T>(T x, T y) { return x == T(0) ? x : x * std::log(y); }));
  ops.Define("Xlog1py(x: T, y: T) -> (z: T); T: {floats, complex}")
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .Cpu<Floats, Complexes>(Each<kLibraryCallCost>(
          []<typename T>(T x, T y) { return x == T(0) ? x : x * LogOnePlus(y); }));
  DefineFunction<&VectorLoops::sigmoid>(
      ops, "Sigmoid", []<typename T>(T x) { return T(1) / (T(1) + std::exp(-x)); });
  ops.Define("SigmoidGrad(y: T, dy: T) -> (z: T); T: {floats, complex}")
      .Shape(kSameCount)
      .Float16ViaFloat()
      .CpuFor<float>(Vectorized<&VectorLoops::sigmoid_grad>)
      .Cpu<double, Complexes>(Each([]<typename T>(T y, T dy) { return dy * y * (T(1) - y); }));
}

void DefineTrigonometry(OpTable& ops) {
  DefineFunction<&VectorLoops::sin>(ops, "Sin", [](auto x) { return std::sin(x); });
  DefineFunction<&VectorLoops::cos>(ops, "Cos", [](auto x) { return std::cos(x); });
  DefineFunction(ops, "Tan", [](auto x) { return std::tan(x); });
  DefineFunction(ops, "Asin", [](auto x) { return std::asin(x); });
  DefineFunction(ops, "Acos", [](auto x) { return std::acos(x); });
  DefineFunction(ops, "Atan", [](auto x) { return std::atan(x); });
  ops.Define("Atan2(y: T, x: T) -> (z: T); T: {floats}")
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .Cpu<Floats>(Each<kLibraryCallCost>([](auto y, auto x) { return std::atan2(y, x); }));
  DefineFunction(ops, "Sinh", [](auto x) { return std::sinh(x); });
  DefineFunction(ops, "Cosh", [](auto x) { return std::cosh(x); });
  DefineFunction<&VectorLoops::tanh>(ops, "Tanh", [](auto x) { return std::tanh(x); });
  DefineFunction(ops, "Asinh", [](auto x) { return std::asinh(x); });
  DefineFunction(ops, "Acosh", [](auto x) { return std::acosh(x); });
  DefineFunction(ops, "Atanh", [](auto x) { return std::atanh(x); });
  ops.Define("TanhGrad(y: T, dy: T) -> (z: T); T: {floats, complex}")
      .Shape(kSameCount)
      .Float16ViaFloat()
      .CpuFor<float>(Vectorized<&VectorLoops::tanh_grad>)
      .Cpu<double, Complexes>(Each([]<typename T>(T y, T dy) { return dy * (T(1) - y * y); }));
}

}  // namespace

void DefineElementaryFunctions(OpTable& ops) {
  DefinePowers(ops);
  DefineExponentials(ops);
  DefineTrigonometry(ops);
}

}  // namespace headrace
