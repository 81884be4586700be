#include "kernels/sparse/sparse_tensor.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/str_join.h"
#include "kernels/core/dispatch.h"

namespace headrace {

std::string PointText::ToString() const {
  return absl::StrCat("[", absl::StrJoin(point, ","), "]");
}

Points::Points(const Tensor& matrix)
    : data_(matrix.flat<int64_t>().data()),
      size_(matrix.RequireRank(2, "The indices of a sparse tensor").dim(0)),
      rank_(matrix.dim(1)) {}

SparseTensor::SparseTensor(const Tensor& indices, const Tensor& values, const Tensor& dense_shape)
    : indices(indices),
      values(values),
      points(indices),
      shape(VectorOf(dense_shape, "The shape of a sparse tensor")) {
  values.RequireRank(1, "The values of a sparse tensor");
  Require(values.dim(0) == size(), "A sparse tensor has ", size(), " indices but ", values.dim(0),
          " values");
  Require(std::ssize(shape) == rank(), "A sparse tensor has indices of rank ", rank(),
          " but the shape ", PointText{shape});
}

SparseTensor::SparseTensor(const Call& call, int first)
    : SparseTensor(call.input(first), call.input(first + 1), call.input(first + 2)) {}

Point VectorOf(const Tensor& vector, std::string_view what) {
  vector.RequireRank(1, what);
  return vector.flat<int64_t>();
}

void RequireWithin(Point point, Point shape) {
  for (size_t i = 0; i < point.size(); ++i) {
    Require(0 <= point[i] && point[i] < shape[i], "The index ", PointText{point},
            " is out of bounds for the shape ", PointText{shape});
  }
}

void RequireCanonical(const Points& points, Point shape) {
  for (int64_t i = 0; i < points.size(); ++i) {
    RequireWithin(points[i], shape);
    const int order = i == 0 ? -1 : ComparePoints(points[i - 1], points[i]);
    Require(order < 0, "indices[", i, "] = ", PointText{points[i]},
            order == 0 ? " is repeated" : " is out of order; tf.sparse.reorder sorts a tensor");
  }
}

int64_t FlatIndex(Point point, const Shape& shape) {
  const Point dims = shape.dims();
  RequireWithin(point, dims);
  int64_t index = 0;
  for (size_t i = 0; i < point.size(); ++i) index = index * dims[i] + point[i];
  return index;
}

int64_t StridedIndex(Point point, Point strides) {
  return std::inner_product(point.begin(), point.end(), strides.begin(), int64_t{0});
}

void Unflatten(int64_t index, Point shape, std::span<int64_t> point) {
  if (shape.empty()) return;
  for (size_t i = shape.size() - 1; i > 0; --i) {
    point[i] = index % shape[i];
    index /= shape[i];
  }
  point[0] = index;
}

std::vector<int64_t> SortedOrder(const Points& points) {
  std::vector<int64_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  const auto before = [&](int64_t a, int64_t b) { return ComparePoints(points[a], points[b]) < 0; };
  if (!std::is_sorted(order.begin(), order.end(), before)) {
    std::stable_sort(order.begin(), order.end(), before);
  }
  return order;
}

Groups::Groups(std::span<const int64_t> keys, int64_t count)
    : entries(keys.size()), starts(static_cast<size_t>(count) + 1) {
  for (const int64_t key : keys) ++starts[key];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  // Filling each group from its end leaves `starts` at the beginnings.
  for (int64_t i = std::ssize(keys) - 1; i >= 0; --i) entries[--starts[keys[i]]] = i;
}

Tensor SelectRows(const Tensor& source, std::span<const int64_t> rows, const Tensor& fill) {
  Shape shape = source.shape();
  shape.set_dim(0, std::ssize(rows));
  const int64_t width = shape.Product(1, shape.rank());
  Tensor result(source.dtype(), std::move(shape));
  DispatchBySize(source.dtype(), [&]<typename T>() {
    const T* const from = source.raw<T>();
    T* to = result.mutable_raw<T>();
    for (const int64_t row : rows) {
      if (row == kNoRow && !fill.valid()) {
        to = std::fill_n(to, width, T{});
        continue;
      }
      const T* const first = row == kNoRow ? fill.raw<T>() : from + row * width;
      if (width == 1) {
        *to++ = *first;
      } else {
        to = std::copy_n(first, width, to);
      }
    }
  });
  return result;
}

}  // namespace headrace
