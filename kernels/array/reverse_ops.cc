// Ops that reorder the elements along axes: backwards, or round in a circle.

#include "kernels/array/op_groups.h"
#include "kernels/array/strided_copy.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

void Flip(StridedView& view, int axis) {
  view.Narrow(axis, view.sizes[axis] - 1, view.sizes[axis], -1);
}

void Reverse(Call& c) {
  const Tensor& input = c.input(0);
  StridedView view(input.shape());
  Require(input.rank() == 0 || c.input(1).shape() == Shape{input.rank()}, "dims has shape ",
          c.input(1).shape(), " for a tensor of shape ", input.shape());
  for (int i = 0; i < input.rank(); ++i) {
    if (c.input(1).raw<uint8_t>()[i] != 0) Flip(view, i);
  }
  c.set_output(0, ReadView(PoolOf(c), input, view));
}

void ReverseV2(Call& c) {
  const Tensor& input = c.input(0);
  if (input.rank() == 0 || input.num_elements() == 0) return c.set_output(0, input);
  StridedView view(input.shape());
  for (const int64_t named : ReadIntVector(c.input(1), "axis")) {
    const int axis = input.shape().Axis(named);
    Require(view.strides[axis] > 0, "Axis ", axis, " is named twice");
    Flip(view, axis);
  }
  c.set_output(0, ReadView(PoolOf(c), input, view));
}

void ReverseSequenceShape(Call& c) {
  const Shape& shape = c.input(0).shape();
  const int64_t seq_dim = c.attr<int64_t>("seq_dim");
  const int64_t batch_dim = c.attr<int64_t>("batch_dim");
  Require(seq_dim != batch_dim && std::min(seq_dim, batch_dim) >= 0 &&
              std::max(seq_dim, batch_dim) < shape.rank(),
          "seq_dim = ", seq_dim, " and batch_dim = ", batch_dim,
          " must be different dimensions of the shape ", shape);
  Require(c.input(1).shape() == Shape{shape.dim(batch_dim)}, "seq_lengths has shape ",
          c.input(1).shape(), " for a batch of ", shape.dim(batch_dim));
  c.Allocate(0, shape);
}

void ReverseSequence(Call& c) {
  const Tensor& input = c.input(0);
  const int seq_dim = input.shape().Axis(c.attr<int64_t>("seq_dim"));
  const int batch_dim = input.shape().Axis(c.attr<int64_t>("batch_dim"));
  const IntList lengths = ToIntList(c.input(1));
  if (lengths.empty()) return;
  const int64_t steps = input.dim(seq_dim);
  const StridedView whole(input.shape());
  const int64_t count = std::ssize(lengths);
  c.ParallelFor(count, input.num_elements() / count, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      const int64_t length = lengths[i];
      Require(0 <= length && length <= steps, "seq_lengths[", i, "] = ", length, " is not in [0, ",
              steps, "]");
      const StridedView sequence = whole.Narrowed(batch_dim, i, 1);
      const StridedView tail = sequence.Narrowed(seq_dim, length, steps - length);
      CopyView(PoolOf(c), input, sequence.Narrowed(seq_dim, length - 1, length, -1), c.output(0),
               sequence.Narrowed(seq_dim, 0, length));
      CopyView(PoolOf(c), input, tail, c.output(0), tail);
    }
  });
}

void Roll(Call& c) {
  Tensor rolled = c.TakeInput(0);
  const Shape shape = rolled.RequireMinRank(1, "input");
  const IntList shifts = ReadIntOrVector(c.input(1), "shift");
  const IntList axes = ReadIntOrVector(c.input(2), "axis");
  Require(c.input(1).shape() == c.input(2).shape(), "shift has shape ", c.input(1).shape(),
          " but axis has shape ", c.input(2).shape());
  IntList totals(shape.rank(), 0);
  for (size_t i = 0; i < axes.size(); ++i) {
    const int axis = shape.Axis(axes[i]);
    const int64_t size = shape.dim(axis);
    if (shape.num_elements() > 0) totals[axis] = (totals[axis] + shifts[i] % size + size) % size;
  }
  const StridedView whole(shape);
  for (int axis = 0; axis < shape.rank(); ++axis) {
    const int64_t shift = totals[axis];
    if (shift == 0) continue;
    const int64_t rest = shape.dim(axis) - shift;
    Tensor next(rolled.dtype(), shape);
    CopyView(PoolOf(c), rolled, whole.Narrowed(axis, 0, rest), next,
             whole.Narrowed(axis, shift, rest));
    CopyView(PoolOf(c), rolled, whole.Narrowed(axis, rest, shift), next,
             whole.Narrowed(axis, 0, shift));
    rolled = std::move(next);
  }
  c.set_output(0, std::move(rolled));
}

}  // namespace

void DefineReverseOps(OpTable& ops) {
  ops.Define("Reverse(tensor: T, dims: bool) -> (output: T); T: {real, complex, bool, string}")
      .Shape(kForwarded)
      .Cpu(Reverse);
  ops.Define(
         "ReverseV2(tensor: T, axis: Tidx) -> (output: T); Tidx: {index} = int32; "
         "T: {real, complex, bool, string}")
      .Shape(kForwarded)
      .Cpu(ReverseV2);
  ops.Define(
         "ReverseSequence(input: T, seq_lengths: Tlen) -> (output: T); seq_dim: int; "
         "batch_dim: int = 0; T: type; Tlen: {index} = int64")
      .Shape({"same", ReverseSequenceShape})
      .Cpu(ReverseSequence);
  ops.Define(
         "Roll(input: T, shift: Tshift, axis: Taxis) -> (output: T); T: type; Tshift: {index}; "
         "Taxis: {index}")
      .Shape(kForwarded)
      .Cpu(Roll);
}

}  // namespace headrace
