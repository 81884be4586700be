// What the sparse ops share. A sparse tensor travels as three tensors: a matrix with one row of
// coordinates for each entry, the entries' values, and the dense shape. Most ops work out, free of
// any dtype, which entries go where, and then move the values with SelectRows.
//
// Everything here throws INVALID_ARGUMENT on bad input.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/core/call.h"

namespace headrace {

// The coordinates of one entry, or a dense shape.
using Point = std::span<const int64_t>;

// Prints a point in an error message, and costs nothing until then.
struct PointText {
  Point point;
  std::string ToString() const;
  template <typename Sink>
  friend void AbslStringify(Sink& sink, const PointText& text) {
    sink.Append(text.ToString());
  }
};

// Row-major order of two points of one rank: negative, zero or positive.
inline int ComparePoints(Point a, Point b) {
  for (size_t i = 0; i < a.size(); ++i) {
    if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
  }
  return 0;
}

// A view of an int64 matrix, which must stay where it is meanwhile.
class Points {
 public:
  explicit Points(const Tensor& matrix);

  int64_t size() const { return size_; }
  int64_t rank() const { return rank_; }
  Point operator[](int64_t i) const { return {data_ + i * rank_, static_cast<size_t>(rank_)}; }

 private:
  const int64_t* data_;
  int64_t size_;
  int64_t rank_;
};

// A view of three tensors whose sizes agree. The coordinates may be anything.
struct SparseTensor {
  SparseTensor(const Tensor& indices, const Tensor& values, const Tensor& dense_shape);
  // The inputs `first` to `first + 2`.
  SparseTensor(const Call& call, int first);

  int64_t size() const { return points.size(); }
  int64_t rank() const { return points.rank(); }

  const Tensor& indices;
  const Tensor& values;
  Points points;
  Point shape;
};

// The elements of an int64 vector.
Point VectorOf(const Tensor& vector, std::string_view what);

void RequireWithin(Point point, Point shape);
// Every point is within the shape and comes after the one before it.
void RequireCanonical(const Points& points, Point shape);

// The row-major position of a point, which is checked.
int64_t FlatIndex(Point point, const Shape& shape);
// The same for a tensor with these strides, such as one that is broadcast. Nothing is checked.
int64_t StridedIndex(Point point, Point strides);
// The reverse of FlatIndex, for a shape without zeros. The first coordinate takes whatever is left.
void Unflatten(int64_t index, Point shape, std::span<int64_t> point);

// The entries in row-major order. Equal points keep their order.
std::vector<int64_t> SortedOrder(const Points& points);

// Entries sorted into numbered groups, each of which keeps their order.
struct Groups {
  // Entry i belongs to the group keys[i], which must lie in [0, count).
  Groups(std::span<const int64_t> keys, int64_t count);

  std::span<const int64_t> operator[](int64_t group) const {
    return std::span(entries).subspan(starts[group], starts[group + 1] - starts[group]);
  }

  std::vector<int64_t> entries;
  std::vector<int64_t> starts;  // Where each group begins in `entries`, and the end.
};

// For SelectRows: no row of the source.
inline constexpr int64_t kNoRow = -1;

// The given rows of `source`, which may have any dtype. They are not checked. kNoRow gives `fill`,
// which has as many elements as a row, or zeros if that is not valid().
Tensor SelectRows(const Tensor& source, std::span<const int64_t> rows, const Tensor& fill = {});

}  // namespace headrace
