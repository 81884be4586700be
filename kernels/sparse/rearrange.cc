// Ops that move the entries of sparse tensors without computing on their values.
#include <algorithm>

#include "kernels/array/concat.h"
#include "kernels/array/int_inputs.h"
#include "kernels/core/op_table.h"
#include "kernels/sparse/sparse.h"
#include "kernels/sparse/sparse_tensor.h"

namespace headrace {
namespace {

// Sets the outputs 0 and 1 to the entries in row-major order.
void OutputSorted(Call& c, const Tensor& indices, const Tensor& values) {
  const std::vector<int64_t> order = SortedOrder(Points(indices));
  const bool sorted = std::ranges::is_sorted(order);
  c.set_output(0, sorted ? indices : SelectRows(indices, order));
  c.set_output(1, sorted ? values : SelectRows(values, order));
}

// Adds `sign` times `offset` to each row of a matrix that nobody else sees.
void Translate(Tensor& indices, Point offset, int64_t sign) {
  auto* coordinate = indices.mutable_raw<int64_t>();
  for (int64_t i = 0; i < indices.dim(0); ++i) {
    for (const int64_t distance : offset) *coordinate++ += sign * distance;
  }
}

int64_t AxisOf(const SparseTensor& x, int64_t axis) {
  Require(-x.rank() <= axis && axis < x.rank(), "Axis ", axis, " is out of range for the shape ",
          PointText{x.shape});
  return axis < 0 ? axis + x.rank() : axis;
}

void SparseReorder(Call& c) {
  const SparseTensor x(c, 0);
  OutputSorted(c, x.indices, x.values);
}

void SparseReshape(Call& c) {
  const Points points(c.input(0));
  const Shape from(VectorOf(c.input(1), "input_shape"));
  Require(from.rank() == points.rank(), "The indices have rank ", points.rank(),
          " but input_shape is ", from);
  const Point wanted = VectorOf(c.input(2), "new_shape");
  std::vector<int64_t> dims(wanted.begin(), wanted.end());
  if (const auto unknown = std::ranges::find(dims, -1); unknown != dims.end()) {
    *unknown = 1;
    Require(std::ranges::count(dims, -1) == 0, "Only one size in new_shape may be -1");
    const int64_t known = Shape(dims).num_elements();
    Require(known > 0, "The -1 in the empty shape ", PointText{wanted}, " cannot be inferred");
    *unknown = from.num_elements() / known;
  }
  const Shape to(dims);
  Require(to.num_elements() == from.num_elements(), "Cannot reshape a sparse tensor of shape ",
          from, " to ", PointText{wanted});
  c.set_output(1, Tensor::Vector(dims));
  if (to == from) return c.set_output(0, c.input(0));

  const std::span<int64_t> out = c.Allocate<int64_t>(0, {points.size(), to.rank()});
  Require(points.size() == 0 || to.num_elements() > 0, "A tensor of shape ", from,
          " cannot have entries");
  for (int64_t i = 0; i < points.size(); ++i) {
    int64_t index = 0;
    for (int axis = 0; axis < from.rank(); ++axis) {
      index = index * from.dims()[axis] + points[i][axis];
    }
    Unflatten(index, dims, out.subspan(i * to.rank(), to.rank()));
  }
}

void SparseConcat(Call& c) {
  const int count = c.num_inputs() / 3;
  const auto part = [&](int i) {
    return SparseTensor(c.input(i), c.input(count + i), c.input(2 * count + i));
  };
  const int64_t axis = AxisOf(part(0), c.attr<int64_t>("concat_dim"));
  Shape joined(part(0).shape);
  joined.set_dim(axis, 0);
  std::vector<int64_t> offset(joined.rank());
  std::vector<Tensor> indices;
  for (int i = 0; i < count; ++i) {
    const SparseTensor x = part(i);
    Shape others(x.shape);
    if (others.rank() == joined.rank()) others.set_dim(axis, 0);
    Require(others == joined, "The shapes ", PointText{part(0).shape}, " and ", PointText{x.shape},
            " may differ only along axis ", axis);
    Translate(indices.emplace_back(x.indices.DeepCopy()), offset, 1);
    offset[axis] = AddSizes(offset[axis], x.shape[axis]);
  }
  joined.set_dim(axis, offset[axis]);
  OutputSorted(c, Concat(indices, 0), Concat(c.inputs().subspan(count, count), 0));
  c.set_output(2, Tensor::Vector(joined.ToVector()));
}

// Sets three outputs, `stride` apart, to the chosen entries of a box within `x`.
void OutputBox(Call& c, int first, int stride, const SparseTensor& x,
               std::span<const int64_t> entries, Point start, const std::vector<int64_t>& size) {
  c.set_output(first, SelectRows(x.indices, entries));
  Translate(c.output(first), start, -1);
  c.set_output(first + stride, SelectRows(x.values, entries));
  c.set_output(first + 2 * stride, Tensor::Vector(size));
}

void SparseSplit(Call& c) {
  const SparseTensor x(c, 1);
  const int64_t axis = AxisOf(x, c.ScalarInt(0));
  std::vector<int64_t> size = Shape(x.shape).ToVector();
  const int count = c.num_outputs() / 3;
  Require(count <= size[axis], "Cannot split a dimension of size ", size[axis], " into ", count);
  // The first `longer` parts get one row more than the others.
  const int64_t rows = size[axis] / count;
  const int64_t longer = size[axis] % count;
  std::vector<int64_t> parts(x.size());
  for (int64_t i = 0; i < x.size(); ++i) {
    const int64_t row = x.points[i][axis];
    if (row < 0 || row >= size[axis]) RequireWithin(x.points[i], x.shape);
    parts[i] = row < longer * (rows + 1) ? row / (rows + 1) : (row - longer) / rows;
  }
  const Groups groups(parts, count);
  std::vector<int64_t> start(x.rank());
  for (int i = 0; i < count; ++i) {
    size[axis] = rows + (i < longer);
    OutputBox(c, i, count, x, groups[i], start, size);
    start[axis] += size[axis];
  }
}

void SparseSlice(Call& c) {
  const SparseTensor x(c, 0);
  const Point start = VectorOf(c.input(3), "start");
  const Point size = VectorOf(c.input(4), "size");
  Require(std::ssize(start) == x.rank() && std::ssize(size) == x.rank(),
          "start and size must each have ", x.rank(), " elements");
  std::vector<int64_t> clipped = Shape(x.shape).ToVector();
  for (int64_t axis = 0; axis < x.rank(); ++axis) {
    Require(size[axis] >= 0, "The size ", PointText{size}, " must not be negative");
    int64_t& extent = clipped[axis];
    extent =
        start[axis] < extent - size[axis] ? size[axis] : extent - std::min(start[axis], extent);
  }
  std::vector<int64_t> inside;
  for (int64_t i = 0; i < x.size(); ++i) {
    const Point point = x.points[i];
    int64_t axis = 0;
    while (axis < x.rank() && point[axis] >= start[axis] &&
           point[axis] - start[axis] < size[axis]) {
      ++axis;
    }
    if (axis == x.rank()) inside.push_back(i);
  }
  OutputBox(c, 0, 1, x, inside, start, clipped);
}

void SparseSliceGrad(Call& c) {
  const Tensor& gradient = c.input(0);
  const Points whole(c.input(1));
  const Point start = VectorOf(c.input(2), "input_start");
  const Points slice(c.input(3));
  Require(gradient.shape() == Shape{slice.size()}, "The slice has ", slice.size(),
          " entries but its gradient has shape ", gradient.shape());
  Require(slice.rank() == whole.rank() && std::ssize(start) == whole.rank(),
          "The input, the slice and its start must have one rank");
  std::vector<int64_t> sources(whole.size(), kNoRow);
  Tensor moved = c.input(3).DeepCopy();
  Translate(moved, start, 1);
  const Points wanted(moved);
  int64_t next = 0;
  for (int64_t i = 0; i < whole.size() && next < wanted.size(); ++i) {
    if (ComparePoints(whole[i], wanted[next]) == 0) sources[i] = next++;
  }
  if (next < wanted.size()) {
    Fail(Code::kInternal, "Entry ", next, " of the slice is not an entry of the input");
  }
  c.set_output(0, SelectRows(gradient, sources));
}

// Sorts the entries by row and gives each empty row one. `indices` is a matrix whose first column
// holds the rows. The inputs 1 and 3 are the values and their default.
void FillEmptyRows(Call& c, const Tensor& indices, int64_t num_rows) {
  const Points points(indices);
  const Tensor& values = c.input(1);
  c.input(3).RequireRank(0, "default_value");
  Require(values.shape() == Shape{points.size()}, "There are ", points.size(),
          " indices but the values have shape ", values.shape());
  const std::span<bool> empty = c.Allocate<bool>(2, {num_rows});
  std::vector<int64_t> rows(points.size());
  for (int64_t i = 0; i < points.size(); ++i) {
    rows[i] = points[i][0];
    Require(0 <= rows[i] && rows[i] < num_rows, "The row ", rows[i], " is not in [0, ", num_rows,
            ")");
  }
  const Groups groups(rows, num_rows);
  const std::span<int64_t> destinations = c.Allocate<int64_t>(3, {points.size()});
  std::vector<int64_t> sources;
  sources.reserve(points.size());
  for (int64_t row = 0; row < num_rows; ++row) {
    empty[row] = groups[row].empty();
    if (empty[row]) sources.push_back(kNoRow);
    for (const int64_t entry : groups[row]) {
      destinations[entry] = std::ssize(sources);
      sources.push_back(entry);
    }
  }
  if (std::ssize(sources) == points.size() && std::ranges::is_sorted(rows)) {
    c.set_output(0, indices);
    c.set_output(1, values);
    return;
  }
  c.set_output(0, SelectRows(indices, sources));
  c.set_output(1, SelectRows(values, sources, c.input(3)));
  auto* point = c.output(0).mutable_raw<int64_t>();
  for (int64_t row = 0; row < num_rows; ++row) {
    *point = row;
    point += std::max<int64_t>(std::ssize(groups[row]), 1) * points.rank();
  }
}

void SparseFillEmptyRows(Call& c) {
  const SparseTensor x(c, 0);
  Require(x.rank() > 0, "dense_shape must not be empty");
  FillEmptyRows(c, x.indices, x.shape[0]);
}

void RaggedFillEmptyRows(Call& c) {
  const int64_t size = c.input(0).RequireRank(1, "value_rowids").dim(0);
  FillEmptyRows(c, c.input(0).Reshaped({size, 1}), c.ScalarInt(2));
  c.set_output(0, c.output(0).Reshaped({c.output(0).dim(0)}));
}

void FillEmptyRowsGrad(Call& c) {
  const Point sources = VectorOf(c.input(0), "reverse_index_map");
  const Tensor& gradient = c.input(1);
  std::vector<bool> given(gradient.RequireRank(1, "grad_values").dim(0));
  for (const int64_t source : sources) {
    Require(0 <= source && source < std::ssize(given), "reverse_index_map holds ", source,
            ", which is not in [0, ", given.size(), ")");
    given[source] = true;
  }
  c.set_output(0, SelectRows(gradient, sources));
  Dispatch<Numbers>(gradient.dtype(), [&]<typename T>() {
    T sum = 0;
    for (size_t i = 0; i < given.size(); ++i) {
      if (!given[i]) sum += gradient.raw<T>()[i];
    }
    c.set_output(1, Tensor::Scalar(sum));
  });
}

}  // namespace

void DefineSparseRearrangeOps(OpTable& ops) {
  ops.Define(
         "SparseReorder(input_indices: int64, input_values: T, input_shape: int64) -> "
         "(output_indices: int64, output_values: T); T: type")
      .Cpu(SparseReorder);
  ops.Define(
         "SparseReshape(input_indices: int64, input_shape: int64, new_shape: int64) -> "
         "(output_indices: int64, output_shape: int64)")
      .Cpu(SparseReshape);
  ops.Define(
         "SparseConcat(indices: N*int64, values: N*T, shapes: N*int64) -> (output_indices: int64, "
         "output_values: T, output_shape: int64); concat_dim: int; N: int >= 2; T: type")
      .Cpu(SparseConcat);
  ops.Define(
         "SparseSplit(split_dim: int64, indices: int64, values: T, shape: int64) -> "
         "(output_indices: num_split*int64, output_values: num_split*T, "
         "output_shape: num_split*int64); num_split: int >= 1; T: type")
      .Cpu(SparseSplit);
  ops.Define(
         "SparseSlice(indices: int64, values: T, shape: int64, start: int64, size: int64) -> "
         "(output_indices: int64, output_values: T, output_shape: int64); T: type")
      .Cpu(SparseSlice);
  ops.Define(
         "SparseSliceGrad(backprop_val_grad: T, input_indices: int64, input_start: int64, "
         "output_indices: int64) -> (val_grad: T); T: {number}")
      .Cpu(SparseSliceGrad);
  ops.Define(
         "SparseFillEmptyRows(indices: int64, values: T, dense_shape: int64, default_value: T) -> "
         "(output_indices: int64, output_values: T, empty_row_indicator: bool, "
         "reverse_index_map: int64); T: type")
      .Cpu(SparseFillEmptyRows);
  ops.Define(
         "RaggedFillEmptyRows(value_rowids: int64, values: T, nrows: int64, default_value: T) -> "
         "(output_value_rowids: int64, output_values: T, empty_row_indicator: bool, "
         "reverse_index_map: int64); T: type")
      .Cpu(RaggedFillEmptyRows);
  for (const char* kind : {"Sparse", "Ragged"}) {
    ops.Define(absl::StrCat(kind,
                            "FillEmptyRowsGrad(reverse_index_map: int64, grad_values: T) -> "
                            "(d_values: T, d_default_value: T); T: type"))
        .Float16ViaFloat()
        .CpuFor<Numbers>(FillEmptyRowsGrad);
  }
}

}  // namespace headrace
