// Reductions over the entries that a sparse tensor has. The implicit zeros take no part.
#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/core/op_table.h"
#include "kernels/sparse/sparse.h"
#include "kernels/sparse/sparse_tensor.h"

namespace headrace {
namespace {

// Where each run of sorted points that agree in their first `depth` coordinates ends.
std::vector<int64_t> RunEnds(const Points& points, std::span<const int64_t> order, int64_t depth) {
  std::vector<int64_t> ends;
  for (int64_t i = 1; i <= points.size(); ++i) {
    if (i == points.size() ||
        ComparePoints(points[order[i - 1]].first(depth), points[order[i]].first(depth)) != 0) {
      ends.push_back(i);
    }
  }
  return ends;
}

// Combines each run of `values` into one element of the result.
using Reducer = Tensor (*)(const Tensor& values, std::span<const int64_t> ends);

template <typename T, typename Combine>
void ReduceRuns(const T* values, std::span<const int64_t> ends, T* out, Combine combine) {
  int64_t i = 0;
  for (const int64_t end : ends) {
    T total = values[i++];
    while (i < end) total = combine(total, values[i++]);
    *out++ = total;
  }
}

Tensor SumRuns(const Tensor& values, std::span<const int64_t> ends) {
  Tensor sums(values.dtype(), {std::ssize(ends)});
  Dispatch<Numbers>(values.dtype(), [&]<typename T>() {
    ReduceRuns(values.raw<T>(), ends, sums.mutable_raw<T>(), std::plus<T>());
  });
  return sums;
}

Tensor MaxRuns(const Tensor& values, std::span<const int64_t> ends) {
  Tensor maxima(values.dtype(), {std::ssize(ends)});
  Dispatch<Reals>(values.dtype(), [&]<typename T>() {
    ReduceRuns(values.raw<T>(), ends, maxima.mutable_raw<T>(), std::ranges::max);
  });
  return maxima;
}

struct Reduced {
  Tensor indices;
  Tensor values;
  std::vector<int64_t> shape;
};

Reduced Reduce(const Call& c, Reducer reducer) {
  const SparseTensor x(c, 0);
  Require(c.input(3).rank() <= 1, "reduction_axes must be a scalar or a vector but has shape ",
          c.input(3).shape());
  std::vector<bool> dropped(x.rank());
  for (const int64_t axis : c.input<int32_t>(3)) {
    Require(-x.rank() <= axis && axis < x.rank(), "Cannot reduce axis ", axis, " of the shape ",
            PointText{x.shape});
    dropped[axis < 0 ? axis + x.rank() : axis] = true;
  }
  const bool keep_dims = c.attr<bool>("keep_dims");
  Reduced result;
  std::vector<int64_t> axes;  // The input's axis for each of the result's.
  for (int64_t axis = 0; axis < x.rank(); ++axis) {
    Require(x.shape[axis] >= 0, "The shape ", PointText{x.shape}, " has a negative size");
    if (dropped[axis] && !keep_dims) continue;
    axes.push_back(axis);
    result.shape.push_back(dropped[axis] ? 1 : x.shape[axis]);
  }
  Tensor projected(DType::kInt64, {x.size(), std::ssize(axes)});
  auto* coordinate = projected.mutable_raw<int64_t>();
  for (int64_t i = 0; i < x.size(); ++i) {
    for (const int64_t axis : axes) *coordinate++ = dropped[axis] ? 0 : x.points[i][axis];
  }
  const Points points(projected);
  const std::vector<int64_t> order = SortedOrder(points);
  std::vector<int64_t> ends = RunEnds(points, order, points.rank());
  result.values = reducer(SelectRows(x.values, order), ends);
  for (int64_t& end : ends) end = order[end - 1];
  result.indices = SelectRows(projected, ends);
  return result;
}

template <Reducer kReducer>
void ReduceToSparse(Call& c) {
  Reduced reduced = Reduce(c, kReducer);
  c.set_output(0, std::move(reduced.indices));
  c.set_output(1, std::move(reduced.values));
  c.set_output(2, Tensor::Vector(reduced.shape));
}

template <Reducer kReducer>
void ReduceToDense(Call& c) {
  const Reduced reduced = Reduce(c, kReducer);
  const Shape shape(reduced.shape);
  const Points points(reduced.indices);
  c.set_output(0, Tensor::Zeros(c.output_type(0), shape));
  for (int64_t i = 0; i < points.size(); ++i) {
    CopyElements(reduced.values, i, c.output(0), FlatIndex(points[i], shape), 1);
  }
}

// The results come in row-major order, whatever the order of the input.
template <typename T>
void SparseSoftmax(Call& c) {
  const SparseTensor x(c, 0);
  Require(x.rank() >= 2, "The input must have rank 2 or more but has shape ", PointText{x.shape});
  const std::vector<int64_t> order = SortedOrder(x.points);
  c.set_output(0, SelectRows(x.values, order));
  int64_t begin = 0;
  for (const int64_t end : RunEnds(x.points, order, x.rank() - 1)) {
    const std::span<T> row = c.output<T>(0).subspan(begin, end - begin);
    const T largest = std::ranges::max(row);
    T sum = 0;
    for (T& value : row) sum += value = std::exp(value - largest);
    for (T& value : row) value /= sum;
    begin = end;
  }
}

}  // namespace

void DefineSparseReduceOps(OpTable& ops) {
  const auto define = [&](std::string_view name, std::string_view results, std::string_view types) {
    return ops
        .Define(absl::StrCat(name,
                             "(input_indices: int64, input_values: T, input_shape: int64, "
                             "reduction_axes: int32) -> ",
                             results, "; keep_dims: bool = false; T: ", types))
        .Float16ViaFloat();
  };
  const std::string_view dense = "(output: T)";
  const std::string_view sparse = "(output_indices: int64, output_values: T, output_shape: int64)";
  define("SparseReduceSum", dense, "{number}").CpuFor<Numbers>(ReduceToDense<SumRuns>);
  define("SparseReduceSumSparse", sparse, "{number}").CpuFor<Numbers>(ReduceToSparse<SumRuns>);
  define("SparseReduceMax", dense, "{real}").CpuFor<Reals>(ReduceToDense<MaxRuns>);
  define("SparseReduceMaxSparse", sparse, "{real}").CpuFor<Reals>(ReduceToSparse<MaxRuns>);
  ops.Define(
         "SparseSoftmax(sp_indices: int64, sp_values: T, sp_shape: int64) -> (output: T); "
         "T: {half, float, double}")
      .Float16ViaFloat()
      .Cpu<Floats>([]<typename T>(Call& c) { SparseSoftmax<T>(c); });
}

}  // namespace headrace
