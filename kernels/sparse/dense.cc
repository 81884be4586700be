// Ops that pair the entries of a sparse tensor with the cells of a dense one.
#include <algorithm>
#include <functional>

#include "kernels/array/int_inputs.h"
#include "kernels/core/op_table.h"
#include "kernels/math/broadcast.h"
#include "kernels/sparse/sparse.h"
#include "kernels/sparse/sparse_tensor.h"

namespace headrace {
namespace {

std::vector<int64_t> FlatIndices(const Points& points, const Shape& shape) {
  std::vector<int64_t> cells(points.size());
  for (int64_t i = 0; i < points.size(); ++i) cells[i] = FlatIndex(points[i], shape);
  return cells;
}

void SparseToDense(Call& c) {
  const Tensor& given = c.input(0);
  Require(given.rank() <= 2, "sparse_indices must have rank 2 at most but has shape ",
          given.shape());
  const Tensor indices = WidenToInt64(given).Reshaped(
      {given.rank() > 0 ? given.dim(0) : 1, given.rank() > 1 ? given.dim(1) : 1});
  const Points points(indices);
  const Tensor dims = WidenToInt64(c.input(1));
  const Shape shape(VectorOf(dims, "output_shape"));
  Require(shape.rank() == points.rank(), "The indices have rank ", points.rank(),
          " but output_shape is ", shape);
  const Tensor& values = c.input(2);
  Require(values.rank() == 0 || values.shape() == Shape{points.size()},
          "sparse_values must be a scalar or have shape [", points.size(), "], not ",
          values.shape());
  c.input(3).RequireRank(0, "default_value");
  if (c.attr<bool>("validate_indices")) RequireCanonical(points, shape.dims());

  const std::vector<int64_t> cells = FlatIndices(points, shape);
  Tensor& dense = c.Allocate(0, shape);
  DispatchBySize(dense.dtype(), [&]<typename T>() {
    T* const out = dense.mutable_raw<T>();
    std::fill_n(out, dense.num_elements(), *c.input(3).raw<T>());
    const int64_t step = values.rank();
    for (int64_t i = 0; i < points.size(); ++i) out[cells[i]] = values.raw<T>()[i * step];
  });
}

void SparseTensorDenseAdd(Call& c) {
  const Tensor indices = WidenToInt64(c.input(0));
  const Tensor dims = WidenToInt64(c.input(2));
  const SparseTensor a(indices, c.input(1), dims);
  const Shape shape = c.input(3).RequireMinRank(1, "b");
  Require(Shape(a.shape) == shape, "The sparse operand has shape ", PointText{a.shape},
          " but the dense one has ", shape);
  const std::vector<int64_t> cells = FlatIndices(a.points, shape);
  c.set_output(0, c.input(3).exclusive() ? c.TakeInput(3) : c.input(3).DeepCopy());
  Dispatch<Numbers>(a.values.dtype(), [&]<typename T>() {
    T* const sum = c.output(0).mutable_raw<T>();
    for (int64_t i = 0; i < a.size(); ++i) sum[cells[i]] += a.values.raw<T>()[i];
  });
}

// For each entry of the inputs 0 to 2, the element of input 3 that broadcasting pairs it with.
Tensor PairedElements(const Call& c) {
  const SparseTensor sparse(c, 0);
  const Tensor& dense = c.input(3);
  Require(sparse.rank() > 0, "The sparse operand must not be a scalar");
  const std::vector<int64_t> strides = BroadcastStrides(dense.shape(), Shape(sparse.shape));
  std::vector<int64_t> cells(sparse.size());
  for (int64_t i = 0; i < sparse.size(); ++i) {
    RequireWithin(sparse.points[i], sparse.shape);
    cells[i] = StridedIndex(sparse.points[i], strides);
  }
  return SelectRows(dense.Reshaped({dense.num_elements()}), cells);
}

struct CheckedDivide {
  template <typename T>
  T operator()(T x, T y) const {
    if constexpr (std::is_integral_v<T>) Require(y != 0, "Integer division by zero");
    if constexpr (std::is_integral_v<T> && std::is_signed_v<T>) {
      if (y == -1) return -x;  // Dividing the lowest value would trap.
    }
    return x / y;
  }
};

template <typename Operation>
void SparseDenseCwise(Call& c) {
  c.set_output(0, PairedElements(c));
  Dispatch<Reals>(c.output_type(0), [&]<typename T>() {
    const T* const x = c.input(1).raw<T>();
    T* const y = c.output(0).mutable_raw<T>();
    for (int64_t i = 0; i < c.input(1).num_elements(); ++i) y[i] = Operation()(x[i], y[i]);
  });
}

}  // namespace

void DefineSparseDenseOps(OpTable& ops) {
  ops.Define(
         "SparseToDense(sparse_indices: Tindices, output_shape: Tindices, sparse_values: T, "
         "default_value: T) -> (dense: T); validate_indices: bool = true; T: type; "
         "Tindices: {index}")
      .Cpu(SparseToDense);
  ops.Define(
         "SparseTensorDenseAdd(a_indices: Tindices, a_values: T, a_shape: Tindices, b: T) -> "
         "(output: T); T: {number}; Tindices: {index}")
      .Float16ViaFloat()
      .CpuFor<Numbers>(SparseTensorDenseAdd);
  const auto cwise = [&](std::string_view name, KernelFunction kernel) {
    ops.Define(absl::StrCat(name,
                            "(sp_indices: int64, sp_values: T, sp_shape: int64, dense: T) -> "
                            "(output: T); T: {number}"))
        .Float16ViaFloat()
        .CpuFor<Reals>(kernel);
  };
  cwise("SparseDenseCwiseAdd", SparseDenseCwise<std::plus<>>);
  cwise("SparseDenseCwiseMul", SparseDenseCwise<std::multiplies<>>);
  cwise("SparseDenseCwiseDiv", SparseDenseCwise<CheckedDivide>);
}

}  // namespace headrace
