// Ops whose results are coordinates.

#include <limits>

#include "kernels/array/int_inputs.h"
#include "kernels/array/op_groups.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

// One byte for each element, which is zero where the element is.
Tensor NonZeroMask(const Tensor& input) {
  if (ElementSize(input.dtype()) == 1) return input;
  Tensor mask(DType::kBool, input.shape());
  Dispatch<Numbers, Float16s>(StorageType(input.dtype()), [&]<typename T>() {
    std::ranges::transform(input.flat<T>(), mask.mutable_raw<bool>(),
                           [](Widened<T> x) { return x != Widened<T>(0); });
  });
  return mask;
}

void Where(Call& c) {
  c.input(0).RequireMinRank(1, "input");
  const Tensor mask = NonZeroMask(c.input(0));
  const std::span<const uint8_t> flags(mask.raw<uint8_t>(), mask.num_elements());
  const int64_t count = std::ssize(flags) - std::ranges::count(flags, 0);
  const int rank = mask.rank();
  int64_t* out = c.Allocate<int64_t>(0, {count, rank}).data();
  if (count == 0) return;

  const std::span<const int64_t> dims = mask.shape().dims();
  const int64_t width = dims[rank - 1];
  const int64_t* const out_end = out + count * rank;
  IntList row(rank - 1, 0);
  for (int64_t start = 0; start < std::ssize(flags); start += width) {
    // Every cell's coordinates are written and only some are kept, which needs no branch.
    for (int64_t i = 0; i < width && out != out_end; ++i) {
      for (int axis = 0; axis < rank - 1; ++axis) out[axis] = row[axis];
      out[rank - 1] = i;
      out += flags[start + i] != 0 ? rank : 0;
    }
    for (int axis = rank - 2; axis >= 0 && ++row[axis] == dims[axis]; --axis) row[axis] = 0;
  }
}

void UnravelIndex(Call& c) {
  const IntList indices = ReadIntOrVector(c.input(0), "indices");
  const IntList dims = ReadIntVector(c.input(1), "dims");
  Require(!indices.empty(), "indices must not be empty");
  int64_t total = 1;
  for (const int64_t size : dims) {
    Require(size > 0, "dims must be positive but has ", size);
    total = MultiplySizes(total, size);
  }
  Require(c.output_type(0) == DType::kInt64 || total <= std::numeric_limits<int32_t>::max(),
          "The product of dims, ", total, ", does not fit in int32");
  Shape shape = c.input(0).shape();
  shape.Insert(0, std::ssize(dims));
  Tensor coordinates(DType::kInt64, shape);
  const std::span<int64_t> out = coordinates.mutable_flat<int64_t>();
  const int64_t count = std::ssize(indices);
  for (int64_t i = 0; i < count; ++i) {
    Require(indices[i] < total, "The index ", indices[i], " is out of bounds for ", total,
            " elements");
    int64_t rest = indices[i];
    for (int64_t axis = std::ssize(dims) - 1; axis >= 0; --axis) {
      out[axis * count + i] = rest % dims[axis];
      rest /= dims[axis];
    }
  }
  c.set_output(0, MakeIntTensor(c.output_type(0), std::move(shape), out));
}

}  // namespace

void DefinePositionOps(OpTable& ops) {
  ops.Define("Where(input: T) -> (index: int64); T: {number, bool} = bool").Cpu(Where);
  ops.Define("UnravelIndex(indices: Tidx, dims: Tidx) -> (output: Tidx); Tidx: {index} = int32")
      .Cpu(UnravelIndex);
}

}  // namespace headrace
