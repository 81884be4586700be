// Ops that make, index and convert ragged tensors.
#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/core/op_table.h"
#include "kernels/math/broadcast.h"
#include "kernels/sparse/ragged_tensor.h"
#include "kernels/sparse/sparse.h"
#include "kernels/sparse/sparse_tensor.h"

namespace headrace {
namespace {

// The length of a range. Too many, or NaN, gives the largest count.
template <typename T>
uint64_t RangeLength(T start, T limit, T delta) {
  Require(delta != 0, "A range's delta must not be 0");
  if (delta > 0 ? limit <= start : limit >= start) return 0;
  if constexpr (std::is_integral_v<T>) {
    const uint64_t sign = delta > 0 ? 1 : -1;
    const uint64_t distance = sign * (static_cast<uint64_t>(limit) - static_cast<uint64_t>(start));
    return (distance - 1) / (sign * static_cast<uint64_t>(delta)) + 1;
  } else {
    const T length = std::ceil(std::abs((limit - start) / delta));
    return length < 0x1p63 ? static_cast<uint64_t>(length) : std::numeric_limits<uint64_t>::max();
  }
}

// The one length of the inputs that are vectors.
int64_t CountRanges(const Call& c) {
  int64_t count = -1;
  for (const Tensor& input : c.inputs()) {
    if (input.rank() == 0) continue;
    Require(input.rank() == 1 && (count < 0 || count == input.dim(0)),
            "starts, limits and deltas must be scalars or vectors of one length");
    count = input.dim(0);
  }
  return count < 0 ? 1 : count;
}

template <typename T>
void RaggedRange(Call& c) {
  const int64_t count = CountRanges(c);
  const auto read = [&](int i, int64_t row) {
    return c.input(i).raw<T>()[row * c.input(i).rank()];
  };
  const int64_t most = c.output_type(0) == DType::kInt32 ? std::numeric_limits<int32_t>::max()
                                                         : std::numeric_limits<int64_t>::max();
  RaggedTensor ranges{{RowSplits(count + 1)}};
  RowSplits& splits = ranges.splits[0];
  for (int64_t row = 0; row < count; ++row) {
    const uint64_t length = RangeLength(read(0, row), read(1, row), read(2, row));
    Require(length <= most - splits[row], "The ranges have too many elements for ",
            c.output_type(0), " splits");
    splits[row + 1] = splits[row] + length;
  }
  ranges.values = Tensor(kDTypeOf<T>, {splits.back()});
  T* const out = ranges.values.mutable_raw<T>();
  for (int64_t row = 0; row < count; ++row) {
    T value = read(0, row);
    const T delta = read(2, row);
    for (int64_t i = splits[row]; i < splits[row + 1]; ++i, value += delta) out[i] = value;
  }
  ranges.Output(c);
}

void RaggedGather(Call& c) {
  const int rank = c.num_inputs() - 2;
  const RaggedTensor params = RaggedTensor::Read(c.inputs().first(rank), c.input(rank));
  const Tensor& indices = c.input(rank + 1);
  std::vector<int64_t> rows = indices.ToInts();
  for (const int64_t row : rows) {
    Require(0 <= row && row < params.size(0), "The index ", row, " is not in [0, ", params.size(0),
            ")");
  }
  RaggedTensor result = params.Select(std::move(rows));
  if (indices.rank() == 0) result.splits.erase(result.splits.begin());
  result.Nest(indices.shape());
  result.Output(c);
}

int64_t LongestRow(const RowSplits& splits) {
  int64_t longest = 0;
  for (size_t i = 1; i < splits.size(); ++i) longest = std::max(longest, splits[i] - splits[i - 1]);
  return longest;
}

void RaggedTensorToSparse(Call& c) {
  const int rank = c.num_inputs() - 1;
  const RaggedTensor x = RaggedTensor::Read(c.inputs().first(rank), c.input(rank));
  std::vector<int64_t> shape = {x.size(0)};
  for (const RowSplits& splits : x.splits) shape.push_back(LongestRow(splits));
  const Shape cell = x.values.shape().Sub(1);
  shape.insert(shape.end(), cell.dims().begin(), cell.dims().end());

  const int64_t count = x.values.num_elements();
  const std::span<int64_t> indices = c.Allocate<int64_t>(0, {count, std::ssize(shape)});
  std::vector<int64_t> rows(rank);  // The row, at each level, that holds the current value.
  for (int64_t i = 0; i < count; ++i) {
    const std::span<int64_t> point = indices.subspan(i * shape.size(), shape.size());
    int64_t item = i / cell.num_elements();
    Unflatten(i % cell.num_elements(), cell.dims(), point.subspan(rank + 1));
    for (int level = rank - 1; level >= 0; --level) {
      while (x.splits[level][rows[level] + 1] <= item) ++rows[level];
      point[level + 1] = item - x.splits[level][rows[level]];
      item = rows[level];
    }
    point[0] = item;
  }
  c.set_output(1, x.values.Reshaped({count}));
  c.set_output(2, Tensor::Vector(shape));
}

RowSplits SplitsFromRowIds(const Tensor& row_ids, int64_t rows) {
  row_ids.RequireRank(1, "Value row ids");
  const std::vector<int64_t> ids = row_ids.ToInts();
  Require(ids.empty() || (ids.front() >= 0 && ids.back() < rows && std::ranges::is_sorted(ids)),
          "Value row ids must never fall and must lie in [0, ", rows, ")");
  return Groups(ids, rows).starts;
}

// The operand of RaggedTensorToTensor, whose levels may each be given in either of two ways.
RaggedTensor ReadPartitioned(const Call& c) {
  const auto kinds = c.attr<std::vector<std::string>>("row_partition_types");
  const std::span<const Tensor> partitions = c.inputs().subspan(3);
  Require(kinds.size() == partitions.size(), "There are ", partitions.size(),
          " row partitions but ", kinds.size(), " types");
  std::vector<Tensor> splits;
  int64_t rows = -1;
  for (size_t i = 0; i < kinds.size(); ++i) {
    if (i == 0 && kinds[i] == "FIRST_DIM_SIZE") {
      rows = partitions[i].ToInt();
      continue;
    }
    if (kinds[i] == "VALUE_ROWIDS") {
      Require(rows >= 0, "Value row ids need a number of rows before them");
      splits.push_back(Tensor::Vector(SplitsFromRowIds(partitions[i], rows)));
    } else {
      Require(kinds[i] == "ROW_SPLITS", "Row partition ", i, " cannot have the type ", kinds[i]);
      splits.push_back(partitions[i]);
    }
    rows = ReadSplits(splits.back()).back();
  }
  Require(!splits.empty(), "There must be a row partition");
  return RaggedTensor::Read(splits, c.input(1));
}

// The requested shape, with whatever it leaves open just large enough for `x`.
Shape PaddedShape(const Tensor& requested, const RaggedTensor& x) {
  const int64_t levels = std::ssize(x.splits);
  std::vector<int64_t> dims = requested.ToInts();
  if (requested.rank() == 0 && dims[0] == -1) dims.resize(levels + x.values.rank(), -1);
  Require(requested.rank() <= 1 && std::ssize(dims) == levels + x.values.rank(), "The shape ",
          PointText{dims}, " does not have the tensor's rank, ", levels + x.values.rank());
  if (dims[0] == -1) dims[0] = x.size(0);
  for (int64_t level = 0; level < levels; ++level) {
    if (dims[level + 1] == -1) dims[level + 1] = LongestRow(x.splits[level]);
  }
  for (int axis = 1; axis < x.values.rank(); ++axis) {
    int64_t& size = dims[levels + axis];
    Require(size == -1 || size == x.values.dim(axis), "The shape ", PointText{dims},
            " does not suit values of shape ", x.values.shape());
    size = x.values.dim(axis);
  }
  return Shape(dims);
}

Tensor BroadcastDefault(const Tensor& value, const Shape& cell) {
  const std::vector<int64_t> strides = BroadcastStrides(value.shape(), cell);
  std::vector<int64_t> sources(cell.num_elements());
  std::vector<int64_t> point(cell.rank());
  for (size_t i = 0; i < sources.size(); ++i) {
    Unflatten(i, cell.dims(), point);
    sources[i] = StridedIndex(point, strides);
  }
  return SelectRows(value.Reshaped({value.num_elements()}), sources);
}

void RaggedTensorToTensor(Call& c) {
  const RaggedTensor x = ReadPartitioned(c);
  const Shape shape = PaddedShape(c.input(0), x);
  const Tensor fill = BroadcastDefault(c.input(2), x.values.shape().Sub(1));
  if (shape.num_elements() == 0) return c.set_output(0, Tensor(c.output_type(0), shape));

  // For each cell of the result, down to the current level, the item that belongs there.
  std::vector<int64_t> items(shape.dim(0), kNoRow);
  for (int64_t i = 0; i < std::min(shape.dim(0), x.size(0)); ++i) items[i] = i;
  for (size_t level = 0; level < x.splits.size(); ++level) {
    const RowSplits& splits = x.splits[level];
    const int64_t width = shape.dim(level + 1);
    std::vector<int64_t> inner(items.size() * width, kNoRow);
    for (size_t i = 0; i < items.size(); ++i) {
      if (items[i] == kNoRow) continue;
      const int64_t first = splits[items[i]];
      const int64_t count = std::min(width, splits[items[i] + 1] - first);
      for (int64_t k = 0; k < count; ++k) inner[i * width + k] = first + k;
    }
    items = std::move(inner);
  }
  c.set_output(0, SelectRows(x.values, items, fill).Reshaped(shape));
}

}  // namespace

void DefineRaggedOps(OpTable& ops) {
  ops.Define(
         "RaggedRange(starts: T, limits: T, deltas: T) -> (rt_nested_splits: Tsplits, "
         "rt_dense_values: T); T: {index, bfloat16, float, double} = int32; "
         "Tsplits: {index} = int64")
      .Cpu<Floats, Indices>([]<typename T>(Call& c) { RaggedRange<T>(c); });
  ops.Define(
         "RaggedGather(params_nested_splits: PARAMS_RAGGED_RANK*Tsplits, "
         "params_dense_values: Tvalues, indices: Tindices) -> "
         "(output_nested_splits: OUTPUT_RAGGED_RANK*Tsplits, output_dense_values: Tvalues); "
         "Tvalues: type; Tindices: {index}; Tsplits: {index} = int64; "
         "PARAMS_RAGGED_RANK: int >= 1; OUTPUT_RAGGED_RANK: int >= 0")
      .Cpu(RaggedGather);
  ops.Define(
         "RaggedTensorToSparse(rt_nested_splits: RAGGED_RANK*Tsplits, rt_dense_values: T) -> "
         "(sparse_indices: int64, sparse_values: T, sparse_dense_shape: int64); "
         "RAGGED_RANK: int >= 1; T: type; Tsplits: {index} = int64")
      .Cpu(RaggedTensorToSparse);
  ops.Define(
         "RaggedTensorToTensor(shape: Tshape, values: T, default_value: T, "
         "row_partition_tensors: num_row_partition_tensors*Tindex) -> (result: T); T: type; "
         "Tindex: {index}; Tshape: {index}; num_row_partition_tensors: int >= 1; "
         "row_partition_types: list(string)")
      .Cpu(RaggedTensorToTensor);
}

}  // namespace headrace
