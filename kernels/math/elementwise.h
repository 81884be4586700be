// The broadcast driver, which runs a one-dimensional Loop over whole tensors, and the ways to make
// a kernel of it:
//
//   ops.Define("Sub(x: T, y: T) -> (z: T); T: {real, complex}")
//       .Shape(kBroadcast)
//       .CpuFor<float>(Vectorized<&VectorLoops::subtract>)
//       .Cpu<double, Ints, Complexes>(Each([]<typename T>(T x, T y) -> T { return x - y; }));
#pragma once

#include <array>

#include "kernels/core/op_table.h"
#include "kernels/math/loop.h"
#include "kernels/math/vector_loops.h"

namespace headrace {

// Output 0 has the shape to which inputs 0 and 1 broadcast. It may share the buffer of either.
extern const ShapeRule kBroadcast;
// The same for two inputs that must have one shape.
extern const ShapeRule kPairwise;
// The same for two inputs that must have equally many elements. The first gives the shape.
extern const ShapeRule kSameCount;

// The unused ones come last and are null.
using Operands = std::array<const Tensor*, 3>;

// Fills `out`, in parallel if it is large. Each operand must have as many elements as `out`, or a
// shape that broadcasts to that of `out`.
void RunLoop(const Call& c, Loop loop, const Operands& operands, Tensor& out);
// The same from all inputs to output 0.
void RunLoop(Call& c, Loop loop);

// Loops for any numeric dtype. They throw INVALID_ARGUMENT for others.
Loop AddLoop(DType dtype);
Loop SubtractLoop(DType dtype);

template <Loop VectorLoops::* kMember>
void Vectorized(Call& c) {
  RunLoop(c, BestVectorLoops().*kMember);
}

// The same where `Function` gives identical results. It serves values that live inside their
// Tensor: wide loads of those wait for the narrow stores that have just moved them.
template <Loop VectorLoops::* kMember, typename Function>
void VectorizedUnlessTiny(Call& c) {
  RunLoop(c, c.output(0).buffer() == nullptr ? kLoop<Function, float> : BestVectorLoops().*kMember);
}

template <typename Function, int kCost>
struct ElementwiseKernel {
  template <typename T>
  void operator()(Call& c) const {
    RunLoop(c, kLoop<Function, T, kCost>);
  }
};

// A kernel, for OpBuilder::Cpu, that applies a lambda to each element. See kLoop.
template <int kCost = kInstructionCost, typename Function>
constexpr ElementwiseKernel<Function, kCost> Each(Function /*function*/) {
  return {};
}

}  // namespace headrace
