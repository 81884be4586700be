// Ops that cut a tensor into dense blocks.

#include "kernels/array/op_groups.h"
#include "kernels/array/strided_copy.h"
#include "kernels/core/op_table.h"
#include "kernels/device/accelerator.h"

namespace headrace {
namespace {

// With fewer outputs than this, the threads share each output instead of dividing them up.
constexpr int kManyOutputs = 8;

void Slice(Call& c) {
  const Tensor& input = c.input(0);
  const IntList begin = ReadIntVector(c.input(1), "begin");
  const IntList sizes = ReadIntVector(c.input(2), "size");
  Require(std::ssize(begin) == input.rank() && std::ssize(sizes) == input.rank(),
          "begin and size have ", begin.size(), " and ", sizes.size(),
          " elements for an input of shape ", input.shape());
  StridedView view(input.shape());
  for (int i = 0; i < input.rank(); ++i) {
    const int64_t limit = input.dim(i);
    Require(0 <= begin[i] && begin[i] <= limit, "begin[", i, "] = ", begin[i], " is not in [0, ",
            limit, "]");
    const int64_t rest = limit - begin[i];
    Require(-1 <= sizes[i] && sizes[i] <= rest, "size[", i, "] = ", sizes[i], " is not in [0, ",
            rest, "]");
    view.Narrow(i, begin[i], sizes[i] == -1 ? rest : sizes[i]);
  }
  c.set_output(0, ReadView(PoolOf(c), input, view));
}

// Output i becomes the range [starts[i], starts[i + 1]) of `axis`, which it may leave out.
void Cut(Call& c, const Tensor& input, int axis, const IntList& starts, bool keep_axis) {
  const StridedView whole(input.shape());
  const auto cut = [&](int64_t begin, int64_t end) {
    for (auto i = static_cast<int>(begin); i < end; ++i) {
      const StridedView view = whole.Narrowed(axis, starts[i], starts[i + 1] - starts[i]);
      Shape shape(view.sizes);
      if (!keep_axis) shape.Remove(axis);
      c.set_output(i, ReadView(PoolOf(c), input, view, std::move(shape)));
    }
  };
  const int count = c.num_outputs();
  if (count < kManyOutputs || axis == 0 || AcceleratorOf(input) != nullptr) return cut(0, count);
  c.ParallelFor(count, input.num_elements() / count, cut);
}

IntList EvenStarts(int count, int64_t size) {
  IntList starts;
  for (int i = 0; i <= count; ++i) starts.push_back(i * size);
  return starts;
}

void Split(Call& c) {
  const Tensor& input = c.input(1);
  const int axis = input.shape().Axis(c.ScalarInt(0));
  const int count = c.num_outputs();
  Require(input.dim(axis) % count == 0, "Cannot split axis ", axis, " of the shape ", input.shape(),
          " evenly into ", count);
  Cut(c, input, axis, EvenStarts(count, input.dim(axis) / count), /*keep_axis=*/true);
}

void SplitV(Call& c) {
  const Tensor& input = c.input(0);
  const int axis = input.shape().Axis(c.input(2).ToInt());
  const IntList sizes = ReadIntVector(c.input(1), "size_splits");
  Require(std::ssize(sizes) == c.num_outputs(), "size_splits has ", sizes.size(),
          " elements but num_split is ", c.num_outputs());
  int64_t known = 0;
  bool has_unknown = false;
  for (const int64_t size : sizes) {
    Require(size >= -1, "size_splits has the negative size ", size);
    Require(size != -1 || !has_unknown, "Only one of size_splits may be -1");
    has_unknown |= size == -1;
    known = AddSizes(known, std::max<int64_t>(size, 0));
  }
  const int64_t rest = input.dim(axis) - known;
  Require(has_unknown ? rest >= 0 : rest == 0, "size_splits add up to ", known, ", but axis ", axis,
          " has size ", input.dim(axis));
  IntList starts = {0};
  for (const int64_t size : sizes) starts.push_back(starts.back() + (size == -1 ? rest : size));
  Cut(c, input, axis, starts, /*keep_axis=*/true);
}

void Unpack(Call& c) {
  const Tensor& input = c.input(0);
  const int axis = input.shape().Axis(c.attr<int64_t>("axis"));
  Require(input.dim(axis) == c.num_outputs(), "Cannot unpack axis ", axis, " of the shape ",
          input.shape(), " into ", c.num_outputs(), " tensors");
  Cut(c, input, axis, EvenStarts(c.num_outputs(), 1), /*keep_axis=*/false);
}

}  // namespace

void DefineSliceAndSplitOps(OpTable& ops) {
  ops.Define("Slice(input: T, begin: Index, size: Index) -> (output: T); T: type; Index: {index}")
      .Shape({"slice"})
      .Cpu(Slice);
  ops.Define(
         "Split(split_dim: int32, value: T) -> (output: num_split*T); num_split: int >= 1; "
         "T: type")
      .Shape({"split"})
      .Cpu(Split);
  ops.Define(
         "SplitV(value: T, size_splits: Tlen, split_dim: int32) -> (output: num_split*T); "
         "num_split: int >= 1; T: type; Tlen: {index, int8} = int64")
      .Shape({"split"})
      .Cpu(SplitV);
  ops.Define("Unpack(value: T) -> (output: num*T); num: int >= 0; T: type; axis: int = 0")
      .Shape({"unstack"})
      .Cpu(Unpack);
}

}  // namespace headrace
