#include "kernels/array/pad.h"

#include "kernels/array/op_groups.h"
#include "kernels/array/strided_copy.h"
#include "kernels/core/op_table.h"
#include "kernels/device/accelerator.h"

namespace headrace {
namespace {

Shape PaddedShape(const Shape& shape, std::span<const int64_t> margins) {
  IntList dims = ToIntList(shape.dims());
  for (size_t i = 0; i < margins.size(); ++i) dims[i / 2] = AddSizes(dims[i / 2], margins[i]);
  return Shape(dims);
}

// How many cells at the edge a mirror image leaves out.
int64_t MirrorGap(const Call& c) { return c.attr<std::string>("mode") == "REFLECT" ? 1 : 0; }

void RequireMirrorFits(std::span<const int64_t> margins, int axis, int64_t size, int64_t gap) {
  const int64_t margin = std::max(margins[2 * axis], margins[2 * axis + 1]);
  Require(margin <= size - gap, "A padding of ", margin, " is too large to mirror dimension ", axis,
          " of size ", size);
}

void MirrorPad(Call& c) {
  const Tensor& input = c.input(0);
  const IntList margins = ReadMargins(c.input(1), input.rank(), "paddings");
  const int64_t gap = MirrorGap(c);
  for (int i = 0; i < input.rank(); ++i) RequireMirrorFits(margins, i, input.dim(i), gap);
  Tensor& output = c.Allocate(0, PaddedShape(input.shape(), margins));
  StridedView filled(output.shape());
  for (int i = 0; i < input.rank(); ++i) filled.Narrow(i, margins[2 * i], input.dim(i));
  CopyView(PoolOf(c), input, StridedView(input.shape()), output, filled);
  for (int i = input.rank() - 1; i >= 0; --i) {
    const int64_t before = margins[2 * i];
    const int64_t after = margins[2 * i + 1];
    const int64_t size = input.dim(i);
    CopyView(PoolOf(c), output, filled.Narrowed(i, gap, before), output,
             filled.Narrowed(i, -1, before, -1));
    CopyView(PoolOf(c), output, filled.Narrowed(i, size - 1 - gap, after, -1), output,
             filled.Narrowed(i, size, after));
    filled.Narrow(i, -before, output.dim(i));
  }
}

// Removes the margins of one axis and adds each of their cells to the cell that it mirrors.
Tensor FoldMargins(const Call& c, const Tensor& padded, int axis, int64_t before, int64_t after) {
  const int64_t gap = MirrorGap(c);
  const int64_t padded_size = padded.dim(axis);
  const int64_t size = padded_size - before - after;
  Tensor folded =
      ReadView(PoolOf(c), padded, StridedView(padded.shape()).Narrowed(axis, before, size));
  if (before + after == 0 || folded.num_elements() == 0) return folded;
  if (!folded.exclusive()) folded = folded.DeepCopy();
  const int64_t inner = padded.shape().Product(axis + 1, padded.rank());
  void (*add)(const void*, void*, int64_t) = nullptr;
  Dispatch<Numbers>(padded.dtype(), [&]<typename T>() {
    add = [](const void* from, void* to, int64_t count) {
      for (int64_t i = 0; i < count; ++i) static_cast<T*>(to)[i] += static_cast<const T*>(from)[i];
    };
  });
  const int64_t row_bytes = inner * ElementSize(padded.dtype());
  const int64_t blocks = padded.shape().Product(0, axis);
  for (int64_t block = 0; block < blocks; ++block) {
    const auto add_row = [&](int64_t from, int64_t to) {
      add(padded.raw<std::byte>() + (block * padded_size + before + from) * row_bytes,
          folded.mutable_raw<std::byte>() + (block * size + to) * row_bytes, inner);
    };
    for (int64_t i = 0; i < before; ++i) add_row(-1 - i, gap + i);
    for (int64_t i = 0; i < after; ++i) add_row(size + i, size - 1 - gap - i);
  }
  return folded;
}

void MirrorPadGrad(Call& c) {
  Tensor gradient = c.TakeInput(0);
  const IntList margins = ReadMargins(c.input(1), gradient.rank(), "paddings");
  for (int i = 0; i < gradient.rank(); ++i) {
    const int64_t size = gradient.dim(i) - AddSizes(margins[2 * i], margins[2 * i + 1]);
    RequireMirrorFits(margins, i, size, MirrorGap(c));
    gradient = FoldMargins(c, gradient, i, margins[2 * i], margins[2 * i + 1]);
  }
  c.set_output(0, std::move(gradient));
}

void Pad(Call& c) {
  const Tensor& input = c.input(0);
  const IntList margins = ReadMargins(c.input(1), input.rank(), "paddings");
  const Tensor value = c.num_inputs() > 2 ? c.input(2) : Tensor::Zeros(input.dtype(), {});
  value.RequireRank(0, "constant_values");
  c.set_output(0, PadWith(c, input, margins, value));
}

}  // namespace

IntList ReadMargins(const Tensor& margins, int64_t rank, std::string_view what) {
  Require(margins.shape() == Shape{rank, 2}, what, " must have shape [", rank, ",2] but has shape ",
          margins.shape());
  IntList values = ToIntList(margins);
  for (const int64_t value : values) Require(value >= 0, what, " has the negative value ", value);
  return values;
}

Tensor PadWith(const Call& call, const Tensor& input, std::span<const int64_t> margins,
               const Tensor& value) {
  Shape shape = PaddedShape(input.shape(), margins);
  if (shape == input.shape()) return input;
  Tensor output = NewTensorBeside(input, std::move(shape));
  // Peels the margins off one dimension at a time, so that each cell is written once.
  StridedView rest(output.shape());
  for (int i = 0; i < input.rank(); ++i) {
    const int64_t before = margins[2 * i];
    const int64_t after = margins[2 * i + 1];
    if (before > 0) FillView(PoolOf(call), value, output, rest.Narrowed(i, 0, before));
    if (after > 0) {
      FillView(PoolOf(call), value, output, rest.Narrowed(i, before + input.dim(i), after));
    }
    rest.Narrow(i, before, input.dim(i));
  }
  CopyView(PoolOf(call), input, StridedView(input.shape()), output, rest);
  return output;
}

void DefinePadOps(OpTable& ops) {
  ops.Define(
         "Pad(input: T, paddings: Tpaddings) -> (output: T); T: type; "
         "Tpaddings: {index} = int32")
      .Shape({"pad"})
      .Cpu(Pad);
  ops.Define(
         "PadV2(input: T, paddings: Tpaddings, constant_values: T) -> (output: T); T: type; "
         "Tpaddings: {index} = int32")
      .Shape({"pad"})
      .Cpu(Pad);
  ops.Define(
         "MirrorPad(input: T, paddings: Tpaddings) -> (output: T); T: type; "
         "Tpaddings: {index} = int32; mode: {'REFLECT', 'SYMMETRIC'}")
      .Shape({"pad"})
      .Cpu(MirrorPad);
  ops.Define(
         "MirrorPadGrad(input: T, paddings: Tpaddings) -> (output: T); T: type; "
         "Tpaddings: {index} = int32; mode: {'REFLECT', 'SYMMETRIC'}")
      .Float16ViaFloat()
      .CpuFor<Numbers>(MirrorPadGrad);
}

}  // namespace headrace
