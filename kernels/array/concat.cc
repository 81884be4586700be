#include "kernels/array/concat.h"

#include <cstring>

#include "kernels/array/op_groups.h"
#include "kernels/array/strided_copy.h"
#include "kernels/core/op_table.h"
#include "kernels/device/accelerator.h"

namespace headrace {
namespace {

// Up to here a join is a plain loop, which has no set-up cost.
constexpr size_t kSmallJoinBytes = 64 << 10;
// With fewer parts than this, the threads share each part instead of dividing them up.
constexpr int64_t kManyParts = 8;

// Fills `result`, seen as a matrix of `rows` rows, with the parts side by side.
void JoinColumns(std::span<const Tensor> parts, int64_t rows, Tensor& result, ThreadPool* pool) {
  if (result.num_elements() == 0) return;
  const int64_t width = result.num_elements() / rows;
  const bool on_host = AcceleratorOf(result) == nullptr;
  if (on_host && IsPlain(result.dtype()) && result.num_bytes() <= kSmallJoinBytes) {
    const size_t row_bytes = width * ElementSize(result.dtype());
    auto* to = result.mutable_raw<std::byte>();
    for (const Tensor& part : parts) {
      const size_t bytes = part.num_bytes() / rows;
      for (int64_t row = 0; row < rows; ++row) {
        std::memcpy(to + row * row_bytes, part.raw<std::byte>() + row * bytes, bytes);
      }
      to += bytes;
    }
    return;
  }
  IntList starts = {0};
  for (const Tensor& part : parts) starts.push_back(starts.back() + part.num_elements() / rows);
  const StridedView matrix(Shape{rows, width});
  const auto copy = [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      const StridedView target = matrix.Narrowed(1, starts[i], starts[i + 1] - starts[i]);
      CopyView(pool, parts[i], StridedView(target.sizes), result, target);
    }
  };
  const int64_t count = std::ssize(parts);
  if (pool == nullptr || !on_host || count < kManyParts) return copy(0, count);
  pool->ParallelFor(count, result.num_elements() / count, copy);
}

const Tensor& FirstOfOneDType(std::span<const Tensor> parts) {
  Require(!parts.empty(), "There are no tensors to join");
  for (const Tensor& part : parts) {
    Require(part.dtype() == parts[0].dtype(), "Cannot join tensors of ", parts[0].dtype(), " and ",
            part.dtype());
  }
  return parts[0];
}

bool EqualOffAxis(std::span<const int64_t> a, std::span<const int64_t> b, int64_t axis) {
  if (a.size() != b.size()) return false;
  for (int64_t i = 0; i < std::ssize(a); ++i) {
    if (i != axis && a[i] != b[i]) return false;
  }
  return true;
}

// The corner of `whole`, a view of the larger tensor, that `part` covers.
StridedView CornerOf(StridedView whole, const Shape& part) {
  if (!std::ranges::equal(part.dims(), whole.sizes, std::less_equal<>())) {
    Fail(Code::kInvalidArgument, "A tensor of shape ", part, " does not fit into the shape ",
         Shape(whole.sizes));
  }
  whole.sizes = ToIntList(part.dims());
  return whole;
}

int64_t ConcatAxis(const Tensor& axis) {
  Require(axis.rank() <= 1, "The axis must be a scalar but has shape ", axis.shape());
  return axis.ToInt();
}

void ConcatOffset(Call& c) {
  const IntList first = ReadIntVector(c.input(1), "shape");
  const int64_t rank = std::ssize(first);
  int64_t axis = c.ScalarInt(0);
  Require(-rank <= axis && axis < rank, "Axis ", axis, " is out of range for shapes of rank ",
          rank);
  if (axis < 0) axis += rank;
  IntList offset(rank, 0);
  for (int i = 0; i < c.num_outputs(); ++i) {
    const IntList dims = ReadIntVector(c.input(i + 1), "shape");
    Require(EqualOffAxis(first, dims, axis), "Shape ", i, " differs from shape 0 outside axis ",
            axis);
    c.set_output(i, MakeIntVector(c.output_type(i), offset));
    offset[axis] += dims[axis];
  }
}

void ParallelConcat(Call& c) {
  for (const Tensor& part : c.inputs()) {
    Require(part.rank() > 0 && part.dim(0) == 1, "Each value must be one row, but one has shape ",
            part.shape());
  }
  c.set_output(0, Concat(c.inputs(), 0, PoolOf(c)));
  const PartialShape& expected = c.attr<PartialShape>("shape");
  Require(expected.IsCompatibleWith(c.output(0).shape()), "The values have the joint shape ",
          c.output(0).shape(), " instead of ", expected);
}

// An eager client turns ParallelConcat into one start and an update for each row. The updates do
// not follow one another, so all of them write into the start's buffer.
void StartParallelConcat(Call& c) {
  Tensor shared(c.output_type(0), c.attr<PartialShape>("shape").ToShape(), HostAllocator());
  FillTensor(PoolOf(c), Tensor::Zeros(shared.dtype(), {}), shared);
  c.set_output(0, std::move(shared));
}

void UpdateParallelConcat(Call& c) {
  Tensor whole = c.input(0).frozen() ? c.input(0).DeepCopy() : c.TakeInput(0);
  const Tensor& row = c.input(1);
  const int64_t position = c.attr<int64_t>("loc");
  Shape row_shape = whole.RequireMinRank(1, "value");
  Require(0 <= position && position < whole.dim(0), "loc is ", position, ", but value has ",
          whole.dim(0), " rows");
  row_shape.set_dim(0, 1);
  Require(row.shape() == row_shape, "update must have shape ", row_shape, ", but has shape ",
          row.shape());
  CopyElements(row, 0, whole, position * row.num_elements(), row.num_elements());
  c.set_output(0, std::move(whole));
}

}  // namespace

Tensor Concat(std::span<const Tensor> parts, int64_t axis, ThreadPool* pool) {
  const Tensor& first = FirstOfOneDType(parts);
  Require(first.rank() > 0, "Scalars can be stacked but not concatenated");
  const int position = first.shape().Axis(axis);
  if (parts.size() == 1) return first;
  IntList dims = ToIntList(first.shape().dims());
  for (const Tensor& part : parts.subspan(1)) {
    Require(EqualOffAxis(dims, part.shape().dims(), position), "Cannot concatenate the shapes ",
            first.shape(), " and ", part.shape(), " along axis ", axis);
    dims[position] = AddSizes(dims[position], part.dim(position));
  }
  Tensor result = NewTensorBeside(first, Shape(dims));
  JoinColumns(parts, first.shape().Product(0, position), result, pool);
  return result;
}

Tensor Stack(std::span<const Tensor> parts, int64_t axis, ThreadPool* pool) {
  const Tensor& first = FirstOfOneDType(parts);
  const int rank = first.rank() + 1;
  Require(-rank <= axis && axis < rank, "Axis ", axis, " is not in [", -rank, ", ", rank, ")");
  const auto position = static_cast<int>(axis < 0 ? axis + rank : axis);
  for (const Tensor& part : parts) {
    Require(part.shape() == first.shape(), "Cannot stack tensors of the different shapes ",
            first.shape(), " and ", part.shape());
  }
  Shape shape = first.shape();
  shape.Insert(position, std::ssize(parts));
  if (parts.size() == 1) return first.Reshaped(std::move(shape));
  Tensor result = NewTensorBeside(first, std::move(shape));
  JoinColumns(parts, first.shape().Product(0, position), result, pool);
  return result;
}

Tensor StackPadded(std::span<const Tensor> parts, const Shape& part_shape, const Tensor& padding) {
  const DType dtype = FirstOfOneDType(parts).dtype();
  Require(padding.dtype() == dtype && padding.num_elements() == 1, "The padding must be one ",
          dtype, " but is ", padding.dtype(), padding.shape());
  Shape shape = part_shape;
  shape.Insert(0, std::ssize(parts));
  Tensor result(dtype, std::move(shape));
  FillTensor(nullptr, padding, result);
  StridedView row(part_shape);
  for (const Tensor& part : parts) {
    CopyView(nullptr, part, StridedView(part.shape()), result, CornerOf(row, part.shape()));
    row.offset += part_shape.num_elements();
  }
  return result;
}

void CopyToCorner(const Tensor& from, Tensor& to) {
  Require(from.dtype() == to.dtype(), "Cannot copy ", from.dtype(), " into ", to.dtype());
  CopyView(nullptr, from, StridedView(from.shape()), to,
           CornerOf(StridedView(to.shape()), from.shape()));
}

void DefineConcatOps(OpTable& ops) {
  ops.Define("Concat(concat_dim: int32, values: N*T) -> (output: T); N: int >= 2; T: type")
      .Shape({"concat"})
      .Cpu([](Call& c) {
        c.set_output(0, Concat(c.inputs().subspan(1), ConcatAxis(c.input(0)), PoolOf(c)));
      });
  ops.Define(
         "ConcatV2(values: N*T, axis: Tidx) -> (output: T); N: int >= 2; T: type; "
         "Tidx: {index} = int32")
      .Shape({"concat"})
      .Cpu([](Call& c) {
        const int count = c.num_inputs() - 1;
        c.set_output(0, Concat(c.inputs().first(count), ConcatAxis(c.input(count)), PoolOf(c)));
      });
  ops.Define(
         "ConcatOffset(concat_dim: int32, shape: N*shape_type) -> (offset: N*shape_type); "
         "N: int >= 2; shape_type: {index} = int32")
      .Cpu(ConcatOffset);
  ops.Define("ParallelConcat(values: N*T) -> (output: T); N: int >= 1; T: type; shape: shape")
      .Cpu(ParallelConcat);
  ops.Define("_ParallelConcatStart() -> (output: dtype); shape: shape; dtype: type")
      .Stateful()
      .CpuFor<Numbers, Float16s, bool, std::string>(StartParallelConcat, "dtype");
  ops.Define("_ParallelConcatUpdate(value: T, update: T) -> (output: T); T: type; loc: int")
      .CpuFor<Numbers, Float16s, bool, std::string>(UpdateParallelConcat);
  ops.Define("Pack(values: N*T) -> (output: T); N: int >= 1; T: type; axis: int = 0")
      .Shape({"stack"})
      .Cpu([](Call& c) { c.set_output(0, Stack(c.inputs(), c.attr<int64_t>("axis"), PoolOf(c))); });
}

}  // namespace headrace
