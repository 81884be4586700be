// Comparisons and logic.
#include <cmath>

#include "kernels/math/broadcast.h"
#include "kernels/math/elementwise.h"
#include "kernels/math/families.h"

namespace headrace {
namespace {

bool ShapesClash(const Call& c) {
  const Shape &x = c.input(0).shape(), &y = c.input(1).shape();
  return x.rank() != 0 && y.rank() != 0 && x != y && !TryBroadcastShapes(x, y).has_value();
}

// Shapes that do not broadcast may be allowed. Then the tensors as a whole are unequal.
void AllocateEquality(Call& c) {
  if (ShapesClash(c) && !c.attr<bool>("incompatible_shape_error")) {
    c.Allocate(0, {});
  } else {
    kBroadcast.apply(c);
  }
}

void RunEquality(Call& c, Loop loop, bool if_unequal) {
  if (c.output(0).rank() == 0 && c.input(0).rank() != 0) {
    c.output<bool>(0)[0] = if_unequal;
  } else {
    RunLoop(c, loop);
  }
}

template <typename Compare, bool kIfUnequal>
void DefineEquality(OpBuilder op) {
  op.Shape({kBroadcast.name, AllocateEquality})
      .Float16ViaFloat()
      .Cpu<Numbers, bool, std::string>(
          []<typename T>(Call& c) { RunEquality(c, kLoop<Compare, T>, kIfUnequal); });
}

// Serves x > y as y < x.
template <typename Compare>
void DefineOrdering(OpBuilder op, OpBuilder mirrored) {
  op.Shape(kBroadcast).Float16ViaFloat().template Cpu<Reals>(Each(Compare()));
  mirrored.Shape(kBroadcast).Float16ViaFloat().template Cpu<Reals>([]<typename T>(Call& c) {
    RunLoop(c, kLoop<Compare, T>, {&c.input(1), &c.input(0)}, c.output(0));
  });
}

using Equal = decltype([](const auto& x, const auto& y) { return x == y; });
using Unequal = decltype([](const auto& x, const auto& y) { return x != y; });
using Less = decltype([](auto x, auto y) { return x < y; });
using LessOrEqual = decltype([](auto x, auto y) { return x <= y; });
using Within = decltype([](auto x, auto y, auto margin) { return std::abs(x - y) <= margin; });

}  // namespace

void DefineComparisons(OpTable& ops) {
  DefineEquality<Equal, false>(
      ops.Define("Equal(x: T, y: T) -> (z: bool); T: type; incompatible_shape_error: bool = true"));
  DefineEquality<Unequal, true>(ops.Define(
      "NotEqual(x: T, y: T) -> (z: bool); T: type; incompatible_shape_error: bool = true"));
  DefineOrdering<Less>(ops.Define("Less(x: T, y: T) -> (z: bool); T: {real}"),
                       ops.Define("Greater(x: T, y: T) -> (z: bool); T: {real}"));
  DefineOrdering<LessOrEqual>(ops.Define("LessEqual(x: T, y: T) -> (z: bool); T: {real}"),
                              ops.Define("GreaterEqual(x: T, y: T) -> (z: bool); T: {real}"));
  ops.Define("ApproximateEqual(x: T, y: T) -> (z: bool); T: {number}; tolerance: float = 1e-05")
      .Shape(kPairwise)
      .Cpu<Floats>([]<typename T>(Call& c) {
        const Tensor margin = Tensor::Scalar<T>(c.attr<float>("tolerance"));
        RunLoop(c, kLoop<Within, T>, {&c.input(0), &c.input(1), &margin}, c.output(0));
      });

  // These work on bytes, which the compiler vectorizes where it would not bools.
  using And = decltype([](uint8_t x, uint8_t y) -> uint8_t { return x & y; });
  using Or = decltype([](uint8_t x, uint8_t y) -> uint8_t { return x | y; });
  using Not = decltype([](uint8_t x) -> uint8_t { return x == 0; });
  ops.Define("LogicalAnd(x: bool, y: bool) -> (z: bool)").Shape(kBroadcast).Cpu([](Call& c) {
    RunLoop(c, kLoop<And, uint8_t>);
  });
  ops.Define("LogicalOr(x: bool, y: bool) -> (z: bool)").Shape(kBroadcast).Cpu([](Call& c) {
    RunLoop(c, kLoop<Or, uint8_t>);
  });
  ops.Define("LogicalNot(x: bool) -> (y: bool)").Shape(kElementwise).Cpu([](Call& c) {
    RunLoop(c, kLoop<Not, uint8_t>);
  });
}

}  // namespace headrace
