#include <algorithm>
#include <bit>

#include "kernels/math/elementwise.h"
#include "kernels/math/families.h"

namespace headrace {
namespace {

template <typename T>
T LegalShift(T bits) {
  return std::clamp<T>(bits, 0, 8 * sizeof(T) - 1);
}

// For functions that ignore the sign, so that one loop serves each size of integer.
template <typename Function>
struct OnBits {
  template <typename T>
  void operator()(Call& c) const {
    RunLoop(c, kLoop<Function, std::make_unsigned_t<T>>);
  }
};

template <typename Function>
OnBits<Function> EachBitPattern(Function /*function*/) {
  return {};
}

}  // namespace

void DefineBitwiseOps(OpTable& ops) {
  ops.Define("BitwiseAnd(x: T, y: T) -> (z: T); T: {ints}")
      .Shape(kBroadcast)
      .Cpu<Ints>(EachBitPattern([]<typename T>(T x, T y) -> T { return x & y; }));
  ops.Define("BitwiseOr(x: T, y: T) -> (z: T); T: {ints}")
      .Shape(kBroadcast)
      .Cpu<Ints>(EachBitPattern([]<typename T>(T x, T y) -> T { return x | y; }));
  ops.Define("BitwiseXor(x: T, y: T) -> (z: T); T: {ints}")
      .Shape(kBroadcast)
      .Cpu<Ints>(EachBitPattern([]<typename T>(T x, T y) -> T { return x ^ y; }));
  ops.Define("Invert(x: T) -> (y: T); T: {ints}")
      .Shape(kElementwise)
      .Cpu<Ints>(EachBitPattern([]<typename T>(T x) -> T { return ~x; }));
  ops.Define("PopulationCount(x: T) -> (y: uint8); T: {ints}")
      .Shape(kElementwise)
      .Cpu<Ints>(EachBitPattern([](auto x) -> uint8_t { return std::popcount(x); }));
  ops.Define("LeftShift(x: T, y: T) -> (z: T); T: {ints}")
      .Shape(kBroadcast)
      .Cpu<Ints>(Each([]<typename T>(T x, T y) -> T { return x << LegalShift(y); }));
  ops.Define("RightShift(x: T, y: T) -> (z: T); T: {ints}")
      .Shape(kBroadcast)
      .Cpu<Ints>(Each([]<typename T>(T x, T y) -> T { return x >> LegalShift(y); }));
}

}  // namespace headrace
