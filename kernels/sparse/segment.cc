// Ops that add up chosen rows of a dense tensor: SparseSegment* and SparseTensorDenseMatMul.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "kernels/array/int_inputs.h"
#include "kernels/array/transpose.h"
#include "kernels/core/op_table.h"
#include "kernels/sparse/row_sums.h"
#include "kernels/sparse/sparse.h"
#include "kernels/sparse/sparse_tensor.h"

namespace headrace {
namespace {

void RequireAllBelow(std::span<const int64_t> values, int64_t limit, std::string_view what) {
  for (size_t i = 0; i < values.size(); ++i) {
    Require(0 <= values[i] && values[i] < limit, what, "[", i, "] = ", values[i], " is not in [0, ",
            limit, ")");
  }
}

// The inputs 1 and 2 of every op of the family.
struct Selection {
  explicit Selection(const Call& c)
      : storage{WidenToInt64(c.input(1)), WidenToInt64(c.input(2))},
        indices(VectorOf(storage[0], "indices")),
        segments(VectorOf(storage[1], "segment_ids")) {
    Require(indices.size() == segments.size(), "There are ", indices.size(), " indices but ",
            segments.size(), " segment ids");
  }
  Selection(const Selection&) = delete;

  const Tensor storage[2];
  const std::span<const int64_t> indices;
  const std::span<const int64_t> segments;
};

Tensor& AllocateRows(Call& c, int64_t rows) {
  Shape shape = c.input(0).shape();
  shape.set_dim(0, rows);
  return c.Allocate(0, std::move(shape));
}

void ReduceSegments(Call& c, Divisor divisor) {
  const int64_t table_rows = c.input(0).RequireMinRank(1, "data").dim(0);
  const Selection chosen(c);
  Require(std::ranges::is_sorted(chosen.segments), "The segment ids are not increasing");
  int64_t count = chosen.segments.empty() ? 0 : chosen.segments.back() + 1;
  if (c.num_inputs() == 4) count = c.ScalarInt(3);
  Require(count >= 0, "The number of segments cannot be ", count);
  RequireAllBelow(chosen.segments, count, "segment_ids");
  RequireAllBelow(chosen.indices, table_rows, "indices");
  Tensor& result = AllocateRows(c, count);
  if (result.num_elements() == 0) return;

  std::vector<int64_t> starts(count + 1);
  for (const int64_t segment : chosen.segments) ++starts[segment + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  SumRows(c, {.starts = starts, .rows = chosen.indices, .divisor = divisor}, c.input(0), result);
}

// The share that each of `segments` hands to one of its rows.
Tensor Shares(std::span<const int64_t> segments, const Tensor& gradient, Divisor divisor) {
  if (divisor == Divisor::kOne) return {};
  std::vector<int64_t> counts(gradient.dim(0));
  for (const int64_t segment : segments) ++counts[segment];
  Tensor shares(gradient.dtype() == DType::kDouble ? DType::kDouble : DType::kFloat,
                {std::ssize(segments)});
  Dispatch<Floats>(shares.dtype(), [&]<typename T>() {
    std::ranges::transform(segments, shares.mutable_raw<T>(), [&](int64_t segment) {
      const auto count = static_cast<T>(counts[segment]);
      return 1 / (divisor == Divisor::kCount ? count : std::sqrt(count));
    });
  });
  return shares;
}

// Sets output 1 to the distinct indices, and returns the place of each index among them.
std::vector<int64_t> OutputDistinct(Call& c, std::span<const int64_t> indices) {
  std::vector<std::pair<int64_t, int64_t>> sorted(indices.size());
  for (size_t i = 0; i < indices.size(); ++i) sorted[i] = {indices[i], i};
  std::sort(sorted.begin(), sorted.end());
  std::vector<int64_t> distinct;
  std::vector<int64_t> places(indices.size());
  for (const auto& [index, position] : sorted) {
    if (distinct.empty() || distinct.back() != index) distinct.push_back(index);
    places[position] = std::ssize(distinct) - 1;
  }
  c.set_output(1, MakeIntVector(c.output_type(1), distinct));
  return places;
}

// With a second output, the result has only the rows that were used.
void SegmentGradient(Call& c, Divisor divisor) {
  const Tensor& gradient = c.input(0);
  const Selection chosen(c);
  int64_t count = c.ScalarInt(3);
  RequireAllBelow(chosen.segments, gradient.RequireMinRank(1, "grad").dim(0), "segment_ids");
  std::span<const int64_t> targets = count == 0 ? chosen.indices.first(0) : chosen.indices;
  RequireAllBelow(targets, count, "indices");
  std::vector<int64_t> places;
  if (c.num_outputs() == 2) {
    targets = places = OutputDistinct(c, targets);
    count = c.output(1).num_elements();
  }
  Tensor& result = AllocateRows(c, count);
  if (result.num_elements() == 0) return;

  Groups groups(targets, count);
  for (int64_t& entry : groups.entries) entry = chosen.segments[entry];
  SumRows(c, {groups.starts, groups.entries, Shares(groups.entries, gradient, divisor)}, gradient,
          result);
}

Tensor Conjugate(const Tensor& x) {
  if (x.dtype() != DType::kComplex64 && x.dtype() != DType::kComplex128) return x;
  Tensor y = x.DeepCopy();
  Dispatch<Complexes>(y.dtype(), [&]<typename T>() {
    for (T& value : y.mutable_flat<T>()) value = std::conj(value);
  });
  return y;
}

void SparseTensorDenseMatMul(Call& c) {
  const Tensor indices = WidenToInt64(c.input(0));
  const SparseTensor a(indices, c.input(1), c.input(2));
  Require(a.rank() == 2, "The sparse operand must be a matrix but has shape ", PointText{a.shape});
  c.input(3).RequireRank(2, "b");
  const bool adjoint_a = c.attr<bool>("adjoint_a");
  const Tensor b = c.attr<bool>("adjoint_b")
                       ? Conjugate(Transpose(c, c.input(3), std::array<int64_t, 2>{1, 0}))
                       : c.input(3);
  const int outer = adjoint_a ? 1 : 0;
  const int inner = 1 - outer;
  Require(a.shape[inner] == b.dim(0), "Cannot multiply matrices whose inner sizes are ",
          a.shape[inner], " and ", b.dim(0));
  Tensor& product = c.Allocate(0, {a.shape[outer], b.dim(1)});
  if (product.num_elements() == 0) return;

  std::vector<int64_t> rows(a.size());
  for (int64_t i = 0; i < a.size(); ++i) {
    RequireWithin(a.points[i], a.shape);
    rows[i] = a.points[i][outer];
  }
  const Groups groups(rows, product.dim(0));
  for (int64_t i = 0; i < a.size(); ++i) rows[i] = a.points[groups.entries[i]][inner];
  const Tensor weights = SelectRows(a.values, groups.entries);
  SumRows(c, {groups.starts, rows, adjoint_a ? Conjugate(weights) : weights}, b, product);
}

template <Divisor kDivisor>
void DefineSegmentFamily(OpTable& ops, std::string_view reduction, std::string_view types) {
  const auto define = [&](std::string_view name, std::string_view rest) {
    return ops.Define(absl::StrCat("SparseSegment", reduction, name,
                                   ": T, indices: Tidx, segment_ids: Tsegmentids", rest));
  };
  const KernelFunction forward = [](Call& c) { ReduceSegments(c, kDivisor); };
  const KernelFunction backward = [](Call& c) { SegmentGradient(c, kDivisor); };
  const std::string_view index = "; Tidx: {index} = int32";
  const std::string_view segment = "; Tsegmentids: {index} = int32";
  const std::string_view option = "; sparse_gradient: bool = false";
  define("(data", absl::StrCat(") -> (output: T); T: ", types, index, segment, option))
      .Cpu(forward);
  define("WithNumSegments(data",
         absl::StrCat(", num_segments: Tnumsegments) -> (output: T); T: ", types, index,
                      "; Tnumsegments: {index} = int32", segment, option))
      .Cpu(forward);
  define("Grad(grad",
         absl::StrCat(", output_dim0: int32) -> (output: T); T: {floats}", index, segment))
      .Cpu(backward);
  define("GradV2(grad", absl::StrCat(", dense_output_dim0: int32) -> (output: T, "
                                     "sorted_unique_indices: Tidx); T: {floats}",
                                     index, segment))
      .Cpu(backward);
}

}  // namespace

void DefineSparseSegmentOps(OpTable& ops) {
  DefineSegmentFamily<Divisor::kOne>(ops, "Sum", "{real}");
  DefineSegmentFamily<Divisor::kCount>(ops, "Mean", "{floats}");
  DefineSegmentFamily<Divisor::kRootOfCount>(ops, "SqrtN", "{floats}");
  ops.Define(
         "SparseTensorDenseMatMul(a_indices: Tindices, a_values: T, a_shape: int64, b: T) -> "
         "(product: T); T: type; Tindices: {index} = int64; adjoint_a: bool = false; "
         "adjoint_b: bool = false")
      .Float16ViaFloat()
      .CpuFor<Floats, Complexes, int32_t>(SparseTensorDenseMatMul);
}

}  // namespace headrace
