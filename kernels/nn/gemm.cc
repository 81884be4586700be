#include "kernels/nn/gemm.h"

#include <algorithm>
#include <vector>

#include "kernels/core/dispatch.h"
#include "kernels/nn/gemm_kernel.h"

namespace headrace::nn {
namespace {

// The part of c that one task computes.
constexpr int64_t kBlockRows = 128;
constexpr int64_t kBlockColumns = 256;

template <std::integral T>
void MultiplyBlock(const Block<T>& block) {
  for (int64_t i = 0; i < block.rows; ++i) {
    T* const c = block.c + i * block.c_row;
    if (!block.accumulate) std::fill_n(c, block.columns, 0);
    for (int64_t k = 0; k < block.depth; ++k) {
      const T a = block.a[i * block.a_row + k * block.a_depth];
      const T* const b = block.b + k * block.b_depth;
      for (int64_t j = 0, n = block.columns; j < n; ++j) c[j] += a * b[j * block.b_column];
    }
  }
}

// a * b = re(a) * b + im(a) * ib: two real products, if each element of b and c is taken for two
// columns.
template <typename T>
void MultiplyBlock(const Block<std::complex<T>>& block) {
  constexpr int64_t kSlabDepth = 128;
  const int64_t width = 2 * block.columns;
  std::vector<T> b(std::min(kSlabDepth, block.depth) * width), ib(b.size());
  for (int64_t first = 0; first < block.depth; first += kSlabDepth) {
    const int64_t depth = std::min(kSlabDepth, block.depth - first);
    for (int64_t k = 0, at = 0; k < depth; ++k) {
      for (int64_t j = 0; j < block.columns; ++j, at += 2) {
        const std::complex<T> value = block.b[(first + k) * block.b_depth + j * block.b_column];
        b[at] = ib[at + 1] = value.real();
        b[at + 1] = value.imag();
        ib[at] = -value.imag();
      }
    }
    const T* const a = reinterpret_cast<const T*>(block.a + first * block.a_depth);
    for (const int part : {0, 1}) {
      nn::MultiplyBlock(Block<T>{block.rows, width, depth, a + part, 2 * block.a_row,
                                 2 * block.a_depth, part == 0 ? b.data() : ib.data(), width, 1,
                                 reinterpret_cast<T*>(block.c), 2 * block.c_row,
                                 block.accumulate || first + part > 0});
    }
  }
}

int64_t CeilDiv(int64_t x, int64_t y) { return (x + y - 1) / y; }

}  // namespace

int64_t Product::batch_size() const {
  int64_t size = 1;
  for (const Axis& axis : batch) size *= axis.size;
  return size;
}

Product::Axis Product::Offsets(int64_t index) const {
  Axis at;
  for (auto axis = batch.rbegin(); index > 0; ++axis) {
    const int64_t position = index % axis->size;
    index /= axis->size;
    at.a += position * axis->a;
    at.b += position * axis->b;
    at.c += position * axis->c;
  }
  return at;
}

void Gemm(const Call& call, DType dtype, const Product& product, const void* a, const void* b,
          void* c, const Epilogue& epilogue, bool accumulate) {
  const auto &rows = product.rows, &columns = product.columns, &depth = product.depth;
  const int64_t down = CeilDiv(rows.size, kBlockRows);
  const int64_t across = CeilDiv(columns.size, kBlockColumns);
  const auto run_block = [&](int64_t index) {
    const int64_t i = index / across % down * kBlockRows, j = index % across * kBlockColumns;
    const int64_t height = std::min(kBlockRows, rows.size - i);
    const int64_t width = std::min(kBlockColumns, columns.size - j);
    const Product::Axis at = product.Offsets(index / across / down);
    const int64_t offset = at.c + i * rows.c + j;
    Dispatch<GemmTypes>(dtype, [&]<typename T>() {
      MultiplyBlock(Block<T>{height, width, depth.size,
                             static_cast<const T*>(a) + at.a + i * rows.a, rows.a, depth.a,
                             static_cast<const T*>(b) + at.b + j * columns.b, depth.b, columns.b,
                             static_cast<T*>(c) + offset, rows.c, accumulate});
    });
    if (epilogue.empty()) return;
    FinishBlock(epilogue.From(offset, j), static_cast<float*>(c) + offset, height, width, rows.c);
  };
  const int64_t vectors = CeilDiv(std::min(kBlockColumns, columns.size) * ElementSize(dtype), 64);
  const int64_t cost = std::min(kBlockRows, rows.size) * vectors * depth.size + 100;
  call.ParallelFor(product.batch_size() * down * across, cost, [&](int64_t begin, int64_t end) {
    for (int64_t index = begin; index < end; ++index) {
      call.context().cancellation->ThrowIfCancelled();
      run_block(index);
    }
  });
}

}  // namespace headrace::nn
