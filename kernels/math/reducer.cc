#include "kernels/math/reducer.h"

#include <algorithm>
#include <cstring>

namespace headrace {
namespace {

// The leaves of the tree: so many neighbouring elements, or so many rows.
constexpr int64_t kBlockLength = 4096;
constexpr int64_t kBlockRows = 128;
// Elements. Rows are combined in stretches that stay in cache.
constexpr int64_t kStretch = 2048;

int64_t CountPieces(int64_t total, int64_t piece) { return (total + piece - 1) / piece; }

// Takes `x` as [outer, length, inner] and combines its middle dimension in blocks.
Tensor CombineBlocks(const Call& c, Loop combine, const Tensor& x, int64_t outer, int64_t inner) {
  const int64_t length = x.num_elements() / (outer * inner);
  const int64_t blocks = CountPieces(length, kBlockRows), stretches = CountPieces(inner, kStretch);
  const int64_t size = ElementSize(x.dtype());
  Tensor result(x.dtype(), {outer, blocks, inner});
  const int64_t cost = std::min(length, kBlockRows) * (10 + std::min(inner, kStretch) / 2);
  c.ParallelFor(outer * blocks * stretches, cost, [&](int64_t begin, int64_t end) {
    for (int64_t item = begin; item < end; ++item) {
      const int64_t block = item / stretches, column = item % stretches * kStretch;
      const int64_t first = block % blocks * kBlockRows;
      const int64_t rows = std::min(kBlockRows, length - first);
      const int64_t width = std::min(kStretch, inner - column);
      const std::byte* from =
          x.raw<std::byte>() + ((block / blocks * length + first) * inner + column) * size;
      std::byte* to = result.mutable_raw<std::byte>() + (block * inner + column) * size;
      if (rows == 1) std::memcpy(to, from, width * size);
      for (int64_t row = 1; row < rows; ++row) {
        combine.run(row == 1 ? from : to, from + row * inner * size, nullptr, to, width, 0);
      }
    }
  });
  return result;
}

}  // namespace

Tensor FoldBlocks(const Call& c, RowFold fold, const Tensor& x, int64_t rows) {
  const int64_t length = x.num_elements() / rows, size = ElementSize(x.dtype());
  const int64_t blocks = std::max<int64_t>(1, CountPieces(length, kBlockLength));
  Tensor result(x.dtype(), {rows, blocks});
  const auto* from = x.raw<std::byte>();
  auto* to = result.mutable_raw<std::byte>();
  const int64_t cost = 10 + std::min(length, kBlockLength) / 2;
  c.ParallelFor(rows * blocks, cost, [&](int64_t begin, int64_t end) {
    if (blocks == 1)
      return fold(from + begin * length * size, end - begin, length, to + begin * size);
    for (int64_t block = begin; block < end; ++block) {
      const int64_t first = block % blocks * kBlockLength;
      fold(from + (block / blocks * length + first) * size, 1,
           std::min(kBlockLength, length - first), to + block * size);
    }
  });
  return result;
}

Tensor Reduce(const Call& c, const Reducer& reducer, Tensor x, const AxisSet& axes, Shape shape) {
  if (shape.num_elements() == 0) return Tensor(x.dtype(), std::move(shape));
  if (x.num_elements() == 0) {
    return FoldBlocks(c, reducer.fold, x, shape.num_elements()).Reshaped(std::move(shape));
  }
  // Each run of neighbouring reduced axes goes in turn, innermost first.
  const Shape original = x.shape();
  const std::span<const int64_t> dims = original.dims();
  int64_t outer = original.num_elements(), inner = 1;
  for (int axis = original.rank() - 1; axis >= 0;) {
    for (; axis >= 0 && !axes[axis]; --axis) {
      inner *= dims[axis];
      outer /= dims[axis];
    }
    for (; axis >= 0 && (axes[axis] || dims[axis] == 1); --axis) outer /= dims[axis];
    while (x.num_elements() > outer * inner) {
      x = inner == 1 ? FoldBlocks(c, reducer.fold, x, outer)
                     : CombineBlocks(c, reducer.combine, x, outer, inner);
    }
  }
  return std::move(x).Reshaped(std::move(shape));
}

}  // namespace headrace
