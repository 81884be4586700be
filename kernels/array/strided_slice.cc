// Python's indexing, `x[1, ..., None, ::-2]`, to read, to write and to differentiate.

#include "kernels/array/strided_slice.h"

#include <bit>

#include "kernels/array/op_groups.h"
#include "kernels/array/strided_copy.h"
#include "kernels/core/op_table.h"
#include "kernels/device/accelerator.h"

namespace headrace {
namespace {

// Bit i of each mask says something about item i of the index expression.
struct SliceMasks {
  explicit SliceMasks(const NodeInfo& node)
      : no_begin(node.attr<int64_t>("begin_mask")),
        no_end(node.attr<int64_t>("end_mask")),
        ellipsis(node.attr<int64_t>("ellipsis_mask")),
        new_axis(node.attr<int64_t>("new_axis_mask") & ~ellipsis),
        shrink(node.attr<int64_t>("shrink_axis_mask")) {}

  uint32_t no_begin;
  uint32_t no_end;
  uint32_t ellipsis;
  uint32_t new_axis;
  uint32_t shrink;
};

// How many of begin, begin + step, ... come before `end`.
int64_t CountSteps(int64_t begin, int64_t end, int64_t step) {
  if (step > 0) return begin < end ? (end - begin - 1) / step + 1 : 0;
  return begin > end ? (end - begin + 1) / step + 1 : 0;
}

// The slice of a tensor of `shape` that the call's inputs 1 to 3 name, with the result's sizes.
StridedView ResolveSlice(const Call& c, const SliceMasks& masks, const Shape& shape) {
  const IntList begin = ReadIntVector(c.input(1), "begin");
  const IntList end = ReadIntVector(c.input(2), "end");
  const IntList steps = ReadIntVector(c.input(3), "strides");
  Require(begin.size() == steps.size() && end.size() == steps.size() && steps.size() < 32,
          "begin, end and strides must have one length below 32, but have ", begin.size(), ", ",
          end.size(), " and ", steps.size());
  Require((masks.ellipsis & (masks.ellipsis - 1)) == 0, "A slice may have only one ellipsis");
  const auto items = static_cast<int>(steps.size());
  const int indexed = std::popcount(((1U << items) - 1) & ~masks.ellipsis & ~masks.new_axis);
  Require(indexed <= shape.rank(), "A slice has ", indexed, " indices for the shape ", shape);

  const StridedView whole(shape);
  StridedView view;
  int axis = 0;
  const auto keep_until = [&](int limit) {
    for (; axis < limit; ++axis) view.AddAxis(whole.sizes[axis], whole.strides[axis]);
  };
  for (int i = 0; i < items; ++i) {
    const auto has = [&](uint32_t mask) { return (mask >> i & 1) != 0; };
    if (has(masks.ellipsis)) {
      keep_until(axis + shape.rank() - indexed);
      continue;
    }
    if (has(masks.new_axis)) {
      view.AddAxis(1, 0);
      continue;
    }
    const int64_t size = whole.sizes[axis];
    const int64_t step = steps[i];
    Require(step != 0, "strides[", i, "] must not be zero");
    int64_t first = begin[i] < 0 ? begin[i] + size : begin[i];
    if (has(masks.shrink)) {
      Require(step > 0, "strides[", i, "] must be positive for a single index");
      Require(0 <= first && first < size, "slice index ", begin[i], " of dimension ", axis,
              " is out of bounds for the shape ", shape);
    } else {
      const int64_t low = step > 0 ? 0 : -1;
      const int64_t high = low + size;
      int64_t limit = std::clamp(end[i] < 0 ? end[i] + size : end[i], low, high);
      first = std::clamp(first, low, high);
      if (has(masks.no_begin)) first = step > 0 ? low : high;
      if (has(masks.no_end)) limit = step > 0 ? high : low;
      view.AddAxis(CountSteps(first, limit, step), whole.strides[axis] * step);
    }
    view.offset += first * whole.strides[axis++];
  }
  keep_until(shape.rank());
  return view;
}

void StridedSlice(Call& c, const SliceMasks& masks) {
  c.set_output(0, ReadView(PoolOf(c), c.input(0), ResolveSlice(c, masks, c.input(0).shape())));
}

void StridedSliceGrad(Call& c, const SliceMasks& masks) {
  const Shape shape(ReadIntVector(c.input(0), "shape"));
  const StridedView target = ResolveSlice(c, masks, shape);
  const Tensor& dy = c.input(4);
  const Shape sliced(target.sizes);
  Require(dy.shape() == sliced, "dy has shape ", dy.shape(), " but the slice has shape ", sliced);
  Tensor& output = c.Allocate(0, shape);
  if (dy.num_elements() < output.num_elements()) {
    FillTensor(PoolOf(c), Tensor::Zeros(dy.dtype(), {}), output);
  }
  CopyView(PoolOf(c), dy, StridedView(sliced), output, target);
}

void TensorStridedSliceUpdate(Call& c) {
  c.set_output(0, c.input(0).exclusive() ? c.TakeInput(0) : CopyBeside(c.input(0)));
  AssignStridedSlice(c, c.input(4), c.output(0));
}

template <void (*kCompute)(Call&, const SliceMasks&)>
class SliceKernel final : public Kernel {
 public:
  explicit SliceKernel(const NodeInfo& node) : masks_(node) {}
  void Compute(Call& c) override { kCompute(c, masks_); }

 private:
  const SliceMasks masks_;
};

}  // namespace

void AssignStridedSlice(const Call& call, const Tensor& value, Tensor& target) {
  Require(value.dtype() == target.dtype(), "Cannot assign ", value.dtype(), " to a slice of ",
          target.dtype());
  const StridedView slice = ResolveSlice(call, SliceMasks(call.node()), target.shape());
  if (Shape(slice.sizes).num_elements() == 0) return;
  const StridedView source = BroadcastView(value.shape(), slice.sizes);
  const bool aliased = value.buffer() == target.buffer();
  CopyView(PoolOf(call), aliased ? CopyBeside(value) : value, source, target, slice);
}

void DefineStridedSliceOps(OpTable& ops) {
  ops.Define(
         "StridedSlice(input: T, begin: Index, end: Index, strides: Index) -> (output: T); "
         "T: type; Index: {index, int16}; begin_mask: int = 0; end_mask: int = 0; "
         "ellipsis_mask: int = 0; new_axis_mask: int = 0; shrink_axis_mask: int = 0")
      .Shape({"strided_slice"})
      .CpuClass<SliceKernel<StridedSlice>>();
  ops.Define(
         "StridedSliceGrad(shape: Index, begin: Index, end: Index, strides: Index, dy: T) "
         "-> (output: T); T: type; Index: {index}; begin_mask: int = 0; end_mask: int = 0; "
         "ellipsis_mask: int = 0; new_axis_mask: int = 0; shrink_axis_mask: int = 0")
      .Shape({"shape_input"})
      .CpuClass<SliceKernel<StridedSliceGrad>>();
  ops.Define(
         "TensorStridedSliceUpdate(input: T, begin: Index, end: Index, strides: Index, value: "
         "T) -> (output: T); T: type; Index: {index}; begin_mask: int = 0; end_mask: int = 0; "
         "ellipsis_mask: int = 0; new_axis_mask: int = 0; shrink_axis_mask: int = 0")
      .Shape(kForwarded)
      .Cpu(TensorStridedSliceUpdate);
}

}  // namespace headrace
