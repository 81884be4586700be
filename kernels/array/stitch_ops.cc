// Ops that deal a tensor's rows out to several tensors, and that put them together again.

#include "kernels/array/gather.h"
#include "kernels/array/int_inputs.h"
#include "kernels/array/op_groups.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

// The shape of the part of `data` that belongs to each element of `indices`.
Shape RowShape(const Tensor& data, const Tensor& indices) {
  Require(data.rank() >= indices.rank() && data.shape().Sub(0, indices.rank()) == indices.shape(),
          "The shape of the data, ", data.shape(), ", must start with that of its indices, ",
          indices.shape());
  return data.shape().Sub(indices.rank());
}

void DynamicPartition(Call& c) {
  const Tensor partitions = WidenToInt64(c.input(1));
  Shape shape = RowShape(c.input(0), partitions);
  shape.Insert(0, partitions.num_elements());
  const Tensor data = c.input(0).Reshaped(std::move(shape));
  std::vector<std::vector<int64_t>> rows(c.num_outputs());
  for (int64_t i = 0; i < partitions.num_elements(); ++i) {
    const int64_t partition = partitions.raw<int64_t>()[i];
    if (partition < 0 || partition >= c.num_outputs()) {
      Fail(Code::kInvalidArgument, "partitions", CoordinatesOf(i, partitions.shape()), " = ",
           partition, " is not in [0, ", c.num_outputs(), ")");
    }
    rows[partition].push_back(i);
  }
  for (int i = 0; i < c.num_outputs(); ++i) {
    c.set_output(i, Gather(c, data, Tensor::Vector(rows[i]), 0, 0));
  }
}

// Of rows with the same index the last wins, and rows that no index names are zero.
void DynamicStitch(Call& c) {
  const int count = c.num_inputs() / 2;
  const std::span<const Tensor> data = c.inputs().subspan(count);
  Shape shape = RowShape(data[0], c.input(0));
  const int64_t width = shape.num_elements();
  int64_t rows = 0;
  for (int i = 0; i < count; ++i) {
    Require(RowShape(data[i], c.input(i)) == shape, "data[", i, "] has shape ", data[i].shape(),
            ", but the rows of data[0] have shape ", shape);
    for (const int64_t index : c.input<int32_t>(i)) {
      Require(index >= 0, "indices[", i, "] has the negative index ", index);
      rows = std::max(rows, index + 1);
    }
  }
  shape.Insert(0, rows);
  Tensor merged = Tensor::Zeros(c.output_type(0), std::move(shape));
  for (int i = 0; i < count; ++i) {
    const std::span<const int32_t> indices = c.input<int32_t>(i);
    for (int64_t row = 0; row < std::ssize(indices); ++row) {
      CopyElements(data[i], row * width, merged, indices[row] * width, width);
    }
  }
  c.set_output(0, std::move(merged));
}

}  // namespace

void DefineStitchOps(OpTable& ops) {
  ops.Define(
         "DynamicPartition(data: T, partitions: int32) -> (outputs: num_partitions*T); "
         "num_partitions: int >= 1; T: type")
      .Cpu(DynamicPartition);
  ops.Define("DynamicStitch(indices: N*int32, data: N*T) -> (merged: T); N: int >= 1; T: type")
      .Cpu(DynamicStitch);
  ops.Define(
         "ParallelDynamicStitch(indices: N*int32, data: N*T) -> (merged: T); N: int >= 1; "
         "T: type")
      .Cpu(DynamicStitch);
}

}  // namespace headrace
