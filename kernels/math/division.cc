// Quotients, remainders and reciprocals.
#include <cmath>

#include "kernels/math/elementwise.h"
#include "kernels/math/families.h"

namespace headrace {
namespace {

template <typename T>
struct Division {
  T quotient;
  T remainder;
};

// Rounds toward zero. The one quotient that overflows wraps around, where the processor would trap.
template <typename T>
Division<T> DivideTruncating(T x, T y) {
  Require(y != 0, "Integer division by zero");
  if (std::is_signed_v<T> && y == T(-1)) return {T(-x), 0};
  return {T(x / y), T(x % y)};
}

// Whether the quotient was negative and not whole, so that truncation rounded it up.
template <typename T>
bool RoundedUp(T remainder, T divisor) {
  return remainder != 0 && (remainder < 0) != (divisor < 0);
}

template <typename T>
T Remainder(T x, T y) {
  if constexpr (std::is_integral_v<T>) {
    return DivideTruncating(x, y).remainder;
  } else {
    return std::fmod(x, y);
  }
}

// A complex quotient by zero is NaN in both parts, as in TensorFlow, where C++ has an infinity.
template <typename T>
T Quotient(T x, T y) {
  if constexpr (kIsComplex<T>) {
    if (y == T(0)) return {NAN, NAN};
  }
  return x / y;
}

constexpr auto kQuotient = Each([](auto x, auto y) { return Quotient(x, y); });
constexpr auto kIntegerQuotient =
    Each<kDivisionCost>([](auto x, auto y) { return DivideTruncating(x, y).quotient; });

void DefineQuotients(OpTable& ops) {
  ops.Define("RealDiv(x: T, y: T) -> (z: T); T: {real, complex}")
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .CpuFor<float>(Vectorized<&VectorLoops::divide>)
      .Cpu<double, Complexes>(kQuotient);
  ops.Define("Div(x: T, y: T) -> (z: T); T: {real, complex}")
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .CpuFor<float>(Vectorized<&VectorLoops::divide>)
      .Cpu<double, Complexes>(kQuotient)
      .Cpu<Ints>(kIntegerQuotient);
  // A 16-bit quotient is rounded to 16 bits before it is made whole, which can change the result.
  ops.Define("TruncateDiv(x: T, y: T) -> (z: T); T: {real, complex}")
      .Shape(kBroadcast)
      .Cpu<Floats, Float16s>(Each<kDivisionCost>(
          []<typename T>(T x, T y) { return T(std::trunc(Widened<T>(T(x / y)))); }))
      .Cpu<Ints>(kIntegerQuotient);
  ops.Define("FloorDiv(x: T, y: T) -> (z: T); T: {real, complex}")
      .Shape(kBroadcast)
      .Cpu<Floats, Float16s>(Each<kDivisionCost>(
          []<typename T>(T x, T y) { return T(std::floor(Widened<T>(T(x / y)))); }))
      .Cpu<Ints>(Each<kDivisionCost>([]<typename T>(T x, T y) -> T {
        const auto [quotient, remainder] = DivideTruncating(x, y);
        return RoundedUp(remainder, y) ? quotient - 1 : quotient;
      }));
  ops.Define("DivNoNan(x: T, y: T) -> (z: T); T: {floats, complex}")
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .Cpu<Floats>(Each([]<typename T>(T x, T y) { return y == 0 ? T(0) : x / y; }))
      .Cpu<Complexes>(Each([]<typename T>(T x, T y) {
        return y == T(0) || x * std::conj(y) == T(0) ? T(0) : x / y;
      }));
  ops.Define("Xdivy(x: T, y: T) -> (z: T); T: {floats, complex}")
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .Cpu<Floats, Complexes>(
          Each([]<typename T>(T x, T y) { return x == T(0) ? T(0) : Quotient(x, y); }));
}

void DefineRemainders(OpTable& ops) {
  for (const char* signature : {"Mod(x: T, y: T) -> (z: T); T: {floats, index}",
                                "TruncateMod(x: T, y: T) -> (z: T); T: {floats, index}"}) {
    ops.Define(signature)
        .Shape(kBroadcast)
        .Float16ViaFloat()
        .Cpu<Floats, Indices>(Each<kDivisionCost>([](auto x, auto y) { return Remainder(x, y); }));
  }
  ops.Define("FloorMod(x: T, y: T) -> (z: T); T: {real}")
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .Cpu<Reals>(Each<kDivisionCost>([]<typename T>(T x, T y) -> T {
        const T remainder = Remainder(x, y);
        return RoundedUp(remainder, y) ? remainder + y : remainder;
      }));
}

}  // namespace

void DefineDivisions(OpTable& ops) {
  DefineQuotients(ops);
  DefineRemainders(ops);
  for (const char* signature :
       {"Reciprocal(x: T) -> (y: T); T: {floats, index, complex, int8, int16}",
        "Inv(x: T) -> (y: T); T: {floats, index, complex, int8, int16}"}) {
    ops.Define(signature)
        .Shape(kElementwise)
        .Float16ViaFloat()
        .CpuFor<float>(Vectorized<&VectorLoops::reciprocal>)
        .Cpu<double, Complexes>(Each([]<typename T>(T x) { return Quotient(T(1), x); }));
  }
  for (const char* signature : {"ReciprocalGrad(y: T, dy: T) -> (z: T); T: {floats, complex}",
                                "InvGrad(y: T, dy: T) -> (z: T); T: {floats, complex}"}) {
    ops.Define(signature)
        .Shape(kSameCount)
        .Float16ViaFloat()
        .Cpu<Floats, Complexes>(
            Each([]<typename T>(T y, T dy) { return dy == T(0) ? dy : -Conjugate(y * y) * dy; }));
  }
}

}  // namespace headrace
