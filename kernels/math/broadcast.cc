#include "kernels/math/broadcast.h"

#include <array>

#include "kernels/core/error.h"

namespace headrace {

std::optional<Shape> TryBroadcastShapes(const Shape& a, const Shape& b) {
  const std::span<const int64_t> longer = (a.rank() >= b.rank() ? a : b).dims();
  const std::span<const int64_t> shorter = (a.rank() >= b.rank() ? b : a).dims();
  std::array<int64_t, Shape::kMaxRank> dims;
  std::ranges::copy(longer, dims.begin());
  int64_t* size = dims.data() + (longer.size() - shorter.size());
  for (const int64_t other : shorter) {
    if (*size == 1) {
      *size = other;
    } else if (other != 1 && other != *size) {
      return std::nullopt;
    }
    ++size;
  }
  return Shape(std::span(dims.data(), longer.size()));
}

Shape BroadcastShapes(const Shape& a, const Shape& b) {
  std::optional<Shape> shape = TryBroadcastShapes(a, b);
  Require(shape.has_value(), "Incompatible shapes: ", a, " vs. ", b);
  return std::move(*shape);
}

std::vector<int64_t> BroadcastStrides(const Shape& from, const Shape& to) {
  Require(TryBroadcastShapes(from, to) == to, "Cannot broadcast the shape ", from, " to ", to);
  std::vector<int64_t> strides(to.rank());
  int64_t stride = 1;
  for (int back = 1; back <= from.rank(); ++back) {
    if (from.dim(-back) != 1) strides[to.rank() - back] = stride;
    stride *= from.dim(-back);
  }
  return strides;
}

}  // namespace headrace
