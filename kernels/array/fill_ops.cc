// Ops that make a tensor by repeating a value or a smaller tensor.

#include "kernels/array/op_groups.h"
#include "kernels/array/strided_copy.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

void FillWithZeros(Call& c) {
  FillTensor(PoolOf(c), Tensor::Zeros(c.output_type(0), {}), c.output(0));
}

void FillWithOnes(Call& c) {
  Dispatch<Numbers, Float16s, bool>(c.output_type(0), [&]<typename T>() {
    FillTensor(PoolOf(c), Tensor::Scalar(static_cast<T>(1)), c.output(0));
  });
}

void FillShape(Call& c) {
  const Tensor& value = c.input(1);
  Require(value.rank() <= 1 && value.num_elements() == 1, "value must be a scalar but has shape ",
          value.shape());
  c.Allocate(0, Shape(ReadIntOrVector(c.input(0), "dims")));
}

void DeepCopy(Call& c) {
  const StridedView all(c.input(0).shape());
  CopyView(PoolOf(c), c.input(0), all, c.output(0), all);
}

void BroadcastTo(Call& c) {
  const Tensor& input = c.input(0);
  const Shape shape(ReadIntVector(c.input(1), "shape"));
  Require(input.rank() <= shape.rank(), "Cannot broadcast the shape ", input.shape(),
          " to the lower rank of ", shape);
  c.set_output(0, ReadView(PoolOf(c), input, BroadcastView(input.shape(), shape.dims()), shape));
}

void Tile(Call& c) {
  const Tensor& input = c.input(0);
  const IntList multiples = ReadIntVector(c.input(1), "multiples");
  Require(std::ssize(multiples) == input.rank(), "There are ", multiples.size(),
          " multiples for an input of shape ", input.shape());
  const StridedView whole(input.shape());
  StridedView repeated;
  IntList dims;
  for (int i = 0; i < input.rank(); ++i) {
    Require(multiples[i] >= 0, "multiples[", i, "] = ", multiples[i], " is negative");
    repeated.AddAxis(multiples[i], 0);
    repeated.AddAxis(whole.sizes[i], whole.strides[i]);
    dims.push_back(MultiplySizes(multiples[i], whole.sizes[i]));
  }
  c.set_output(0, ReadView(PoolOf(c), input, repeated, Shape(dims)));
}

void OneHotShape(Call& c) {
  const int64_t depth = c.ScalarInt(1);
  Require(depth >= 0, "depth must not be negative but is ", depth);
  c.input(2).RequireRank(0, "on_value");
  c.input(3).RequireRank(0, "off_value");
  Shape shape = c.input(0).shape();
  const int64_t axis = c.attr<int64_t>("axis");
  Require(-1 <= axis && axis <= shape.rank(), "axis must be in [-1, ", shape.rank(), "] but is ",
          axis);
  shape.Insert(axis == -1 ? shape.rank() : static_cast<int>(axis), depth);
  c.Allocate(0, std::move(shape));
}

void OneHot(Call& c) {
  Tensor& output = c.output(0);
  if (output.num_elements() == 0) return;
  FillTensor(PoolOf(c), c.input(3), output);
  const Tensor indices = WidenToInt64(c.input(0));
  const int axis = output.shape().Axis(c.attr<int64_t>("axis"));
  const int64_t depth = output.dim(axis);
  const int64_t inner = output.shape().Product(axis + 1, output.rank());
  DispatchBySize(output.dtype(), [&]<typename T>() {
    const T& on = *c.input(2).raw<T>();
    for (int64_t start = 0; start < indices.num_elements(); start += inner) {
      T* block = output.mutable_raw<T>() + start * depth;
      for (int64_t i = 0; i < inner; ++i) {
        const int64_t index = indices.raw<int64_t>()[start + i];
        if (0 <= index && index < depth) block[index * inner + i] = on;
      }
    }
  });
}

}  // namespace

void DefineFillOps(OpTable& ops) {
  ops.Define(
         "Fill(dims: index_type, value: T) -> (output: T); T: type; "
         "index_type: {index} = int32")
      .Shape({"shape_input", FillShape})
      .Cpu([](Call& c) { FillTensor(PoolOf(c), c.input(1), c.output(0)); });
  // Zeroed even without `init`, since reused memory may hold another session's data.
  ops.Define("Empty(shape: int32) -> (output: dtype); dtype: type; init: bool = false")
      .Stateful()
      .Shape({"shape_input",
              [](Call& c) { c.Allocate(0, Shape(ReadIntVector(c.input(0), "shape"))); }})
      .Cpu(FillWithZeros);
  ops.Define("ZerosLike(x: T) -> (y: T); T: type").Shape(kElementwise).Cpu(FillWithZeros);
  ops.Define("OnesLike(x: T) -> (y: T); T: {real, complex, bool}")
      .Shape(kElementwise)
      .Cpu(FillWithOnes);
  ops.Define("DeepCopy(x: T) -> (y: T); T: type").Stateful().Shape(kLikeInput).Cpu(DeepCopy);
  ops.Define("BroadcastTo(input: T, shape: Tidx) -> (output: T); T: type; Tidx: {index} = int32")
      .Shape({"shape_input"})
      .Cpu(BroadcastTo);
  ops.Define(
         "Tile(input: T, multiples: Tmultiples) -> (output: T); T: type; "
         "Tmultiples: {index} = int32")
      .Shape({"tile"})
      .Cpu(Tile);
  ops.Define(
         "OneHot(indices: TI, depth: int32, on_value: T, off_value: T) -> (output: T); "
         "axis: int = -1; T: type; TI: {index, uint8, int8} = int64")
      .Shape({"one_hot", OneHotShape})
      .Cpu(OneHot);
}

}  // namespace headrace
