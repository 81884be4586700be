// Counts how often each value occurs in each row of a dense, sparse or ragged tensor.
#include <algorithm>
#include <numeric>

#include "kernels/array/int_inputs.h"
#include "kernels/core/op_table.h"
#include "kernels/sparse/ragged_tensor.h"
#include "kernels/sparse/sparse.h"
#include "kernels/sparse/sparse_tensor.h"

namespace headrace {
namespace {

// What is to be counted. The weights are the op's last input.
struct Occurrences {
  Occurrences(const Call& c, const Tensor& counted)
      : values(counted.ToInts()), rows(values.size()) {
    const Tensor& weights = c.inputs().back();
    Require(weights.num_elements() == 0 || weights.shape() == counted.shape(),
            "weights must be empty or have the shape ", counted.shape(), ", but have shape ",
            weights.shape());
    for (const int64_t value : values)
      Require(value >= 0, "Cannot count the negative value ", value);
  }

  std::vector<int64_t> values;
  std::vector<int64_t> rows;  // Of each value.
  Shape outer;                // The number of rows, or nothing for a vector.
};

Occurrences OfDense(const Call& c) {
  const Tensor& x = c.input(0);
  Require(x.rank() == 1 || x.rank() == 2, "values must have rank 1 or 2, but has shape ",
          x.shape());
  Occurrences all(c, x);
  if (x.rank() == 1) return all;
  all.outer = {x.dim(0)};
  for (int64_t i = 0; i < x.num_elements(); ++i) all.rows[i] = i / x.dim(1);
  return all;
}

Occurrences OfSparse(const Call& c) {
  const SparseTensor x(c, 0);
  Require(x.rank() > 0, "The sparse tensor must have a dimension");
  Occurrences all(c, x.values);
  if (x.rank() > 1) all.outer = {x.shape[0]};
  for (int64_t i = 0; i < x.size(); ++i) {
    RequireWithin(x.points[i], x.shape);
    if (x.rank() > 1) all.rows[i] = x.points[i][0];
  }
  return all;
}

Occurrences OfRagged(const Call& c) {
  const RowSplits splits = ReadSplits(c.input(0));
  Occurrences all(c, c.input(1));
  Require(splits.back() == std::ssize(all.values), "Row splits end at ", splits.back(),
          " but divide ", all.values.size(), " values");
  all.outer = {std::ssize(splits) - 1};
  for (int64_t row = 0; row < all.outer.dim(0); ++row) {
    std::fill(all.rows.begin() + splits[row], all.rows.begin() + splits[row + 1], row);
  }
  return all;
}

// Occurrence i goes to bins[i] of the result, unless that is kNoRow.
Tensor Tally(const Call& c, Shape shape, std::span<const int64_t> bins) {
  const Tensor& given = c.inputs().back();
  const bool binary = c.attr<bool>("binary_output");
  Tensor counts = Tensor::Zeros(given.dtype(), std::move(shape));
  Dispatch<Floats, Indices>(given.dtype(), [&]<typename T>() {
    const std::span<const T> weights = given.flat<T>();
    for (size_t i = 0; i < bins.size(); ++i) {
      if (bins[i] == kNoRow) continue;
      T& count = counts.mutable_raw<T>()[bins[i]];
      count = binary ? 1 : count + (weights.empty() ? 1 : weights[i]);
    }
  });
  return counts;
}

// Values beyond the last bin are left out.
template <Occurrences (*Read)(const Call&)>
void CountToDense(Call& c) {
  const int64_t size = c.ScalarInt(c.num_inputs() - 2);
  Require(size >= 0, "size must not be negative but is ", size);
  Occurrences all = Read(c);
  Shape shape = all.outer;
  shape.Append(size);
  std::vector<int64_t>& bins = all.values;
  for (size_t i = 0; i < bins.size(); ++i) {
    bins[i] = bins[i] < size ? all.rows[i] * size + bins[i] : kNoRow;
  }
  c.set_output(0, Tally(c, std::move(shape), bins));
}

void OutputSparseCounts(Call& c, const Occurrences& all) {
  const int64_t limit = c.attr<int64_t>("maxlength");
  const auto point = [&](size_t i) { return std::pair(all.rows[i], all.values[i]); };
  std::vector<size_t> order(all.values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, point);

  std::vector<int64_t> bins(order.size(), kNoRow), indices;
  std::pair<int64_t, int64_t> previous = {-1, -1};
  int64_t count = 0, largest = 0;
  for (const size_t i : order) {
    if (limit >= 0 && all.values[i] >= limit) continue;
    if (std::exchange(previous, point(i)) != point(i)) {
      ++count;
      if (all.outer.rank() > 0) indices.push_back(all.rows[i]);
      indices.push_back(all.values[i]);
      largest = std::max(largest, all.values[i]);
    }
    bins[i] = count - 1;
  }
  std::vector<int64_t> shape = all.outer.ToVector();
  shape.push_back(limit >= 0 ? limit
                             : std::max(AddSizes(largest, 1), c.attr<int64_t>("minlength")));
  c.set_output(0, MakeIntTensor(DType::kInt64, {count, std::ssize(shape)}, indices));
  c.set_output(1, Tally(c, {count}, bins));
  c.set_output(2, Tensor::Vector(shape));
}

template <Occurrences (*Read)(const Call&)>
void CountToSparse(Call& c) {
  const Occurrences all = Read(c);
  Require(all.outer.num_elements() > 0, "There must be at least one row to count in");
  OutputSparseCounts(c, all);
}

}  // namespace

void DefineCountingOps(OpTable& ops) {
  constexpr std::string_view kToDense =
      ", size: Tidx, weights: T) -> (output: T); Tidx: {index}; T: {index, float, double}; "
      "binary_output: bool = false";
  ops.Define(absl::StrCat("RaggedBincount(splits: int64, values: Tidx", kToDense))
      .Cpu(CountToDense<OfRagged>);
  ops.Define(
         absl::StrCat("SparseBincount(indices: int64, values: Tidx, dense_shape: int64", kToDense))
      .Cpu(CountToDense<OfSparse>);
  constexpr std::string_view kToSparse =
      ", weights: output_type) -> (output_indices: int64, output_values: output_type, "
      "output_dense_shape: int64); T: {index}; minlength: int >= -1 = -1; "
      "maxlength: int >= -1 = -1; binary_output: bool; output_type: {index, float, double}";
  ops.Define(absl::StrCat("DenseCountSparseOutput(values: T", kToSparse))
      .Cpu(CountToSparse<OfDense>);
  ops.Define(absl::StrCat("RaggedCountSparseOutput(splits: int64, values: T", kToSparse))
      .Cpu(CountToSparse<OfRagged>);
  ops.Define(absl::StrCat("SparseCountSparseOutput(indices: int64, values: T, dense_shape: int64",
                          kToSparse))
      .Cpu(CountToSparse<OfSparse>);
}

}  // namespace headrace
