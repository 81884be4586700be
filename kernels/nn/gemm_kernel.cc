#include "kernels/nn/gemm_kernel.h"

#include <algorithm>

#include "kernels/nn/epilogue.h"

// AVX-512, AVX2 and the baseline.
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE2 | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/nn/gemm_kernel.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace headrace::nn::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A panel is a strip of b, at most this many vectors wide and rows deep. It stays in the
// first-level cache while the rows of a pass by, and a tile's sums stay in registers.
constexpr int kMaxVectors = HWY_TARGET == HWY_AVX3 ? 4 : 2;
constexpr int64_t kPanelDepth = 128;

template <typename T>
constexpr int64_t kLanes = hn::MaxLanes(hn::ScalableTag<T>());

// Multiplies kRows rows of a, from `row` on, by a panel whose rows hold kVectors whole vectors.
template <int kRows, int kVectors, typename T>
HWY_INLINE void MultiplyTile(const Block<T>& panel, int64_t row) {
  const hn::ScalableTag<T> d;
  hn::Vec<decltype(d)> sums[kRows][kVectors];
#pragma GCC unroll 16
  for (int i = 0; i < kRows * kVectors; ++i) sums[i / kVectors][i % kVectors] = hn::Zero(d);
  const T *a = panel.a + row * panel.a_row, *b = panel.b;
  for (int64_t k = 0; k < panel.depth; ++k) {
#pragma GCC unroll 16
    for (int i = 0; i < kRows * kVectors; ++i) {
      const int r = i / kVectors, v = i % kVectors;
      sums[r][v] = hn::MulAdd(hn::Set(d, a[r * panel.a_row + k * panel.a_depth]),
                              hn::LoadU(d, b + k * panel.b_depth + v * kLanes<T>), sums[r][v]);
    }
  }
  T* const c = panel.c + row * panel.c_row;
  if (panel.columns == kVectors * kLanes<T>) {
#pragma GCC unroll 16
    for (int i = 0; i < kRows * kVectors; ++i) {
      const int r = i / kVectors, v = i % kVectors;
      T* const to = c + r * panel.c_row + v * kLanes<T>;
      hn::StoreU(panel.accumulate ? hn::Add(sums[r][v], hn::LoadU(d, to)) : sums[r][v], d, to);
    }
  } else if constexpr (kVectors == 1) {
#pragma GCC unroll 16
    for (int r = 0; r < kRows; ++r) {
      T* const to = c + r * panel.c_row;
      const auto old = hn::LoadN(d, to, panel.accumulate ? panel.columns : 0);
      hn::StoreN(hn::Add(sums[r][0], old), d, to, panel.columns);
    }
  }
}

// Takes as many columns as kVectors hold. Only a single vector may be partly filled.
template <int kVectors, typename T>
HWY_NOINLINE int64_t MultiplyPanel(Block<T> panel) {
  constexpr int64_t kWidth = kVectors * kLanes<T>;
  constexpr int kRows = kVectors == 1 ? 8 : 4;
  const hn::ScalableTag<T> d;
  HWY_ALIGN T packed[kPanelDepth * kWidth];
  panel.columns = std::min(panel.columns, kWidth);
  const bool whole = panel.b_column == 1 && panel.columns == kWidth;
  if (!whole || (panel.rows > 4 * kRows && panel.b_depth != kWidth)) {
    for (int64_t k = 0; k < panel.depth; ++k) {
      const T* from = panel.b + k * panel.b_depth;
      T* to = packed + k * kWidth;
      for (int64_t j = 0; j < kWidth; j += kLanes<T>) {
        hn::Store(whole ? hn::LoadU(d, from + j) : hn::Zero(d), d, to + j);
      }
      if (whole) continue;
      for (int64_t j = 0; j < panel.columns; ++j) to[j] = from[j * panel.b_column];
    }
    panel.b = packed;
    panel.b_depth = kWidth;
  }
  int64_t row = 0;
  for (; row + kRows <= panel.rows; row += kRows) MultiplyTile<kRows, kVectors>(panel, row);
  for (; row < panel.rows; ++row) MultiplyTile<1, kVectors>(panel, row);
  return panel.columns;
}

template <typename T>
void Multiply(const Block<T>& block) {
  for (int64_t k = 0; k < block.depth; k += kPanelDepth) {
    Block<T> panel = block;
    panel.depth = std::min(kPanelDepth, block.depth - k);
    panel.a += k * block.a_depth;
    panel.accumulate |= k > 0;
    for (int64_t j = 0; j < block.columns;) {
      panel.columns = block.columns - j;
      panel.b = block.b + k * block.b_depth + j * block.b_column;
      panel.c = block.c + j;
      j += panel.columns >= kMaxVectors * kLanes<T> ? MultiplyPanel<kMaxVectors>(panel)
           : panel.columns >= 2 * kLanes<T>         ? MultiplyPanel<2>(panel)
                                                    : MultiplyPanel<1>(panel);
    }
  }
}

void MultiplyFloats(const Block<float>& block) { Multiply(block); }
void MultiplyDoubles(const Block<double>& block) { Multiply(block); }

// `count` elements of one row, from column `j` on.
HWY_INLINE void FinishVector(const Epilogue& row, float* result, int64_t j, size_t count) {
  const hn::ScalableTag<float> d;
  auto x = hn::LoadN(d, result + j, count);
  if (row.bias != nullptr) x = hn::Add(x, hn::LoadN(d, row.bias + j, count));
  if (row.residual != nullptr) x = hn::Add(x, hn::LoadN(d, row.residual + j, count));
  if (row.activation == Activation::kLeakyRelu) {
    x = hn::IfThenElse(hn::Gt(x, hn::Zero(d)), x, hn::Mul(x, hn::Set(d, row.alpha)));
  } else if (row.activation != Activation::kNone) {
    x = hn::IfThenZeroElse(hn::Lt(x, hn::Zero(d)), x);
    const auto six = hn::Set(d, 6.0F);
    if (row.activation == Activation::kRelu6) x = hn::IfThenElse(hn::Gt(x, six), six, x);
  }
  hn::StoreN(x, d, result + j, count);
}

void Finish(const Epilogue& epilogue, float* result, int64_t rows, int64_t columns,
            int64_t stride) {
  for (int64_t i = 0; i < rows; ++i) {
    const Epilogue row = epilogue.From(i * stride, 0);
    int64_t j = 0;
    for (; j + kLanes<float> <= columns; j += kLanes<float>) {
      FinishVector(row, result + i * stride, j, kLanes<float>);
    }
    if (j < columns) FinishVector(row, result + i * stride, j, columns - j);
  }
}

}  // namespace
}  // namespace headrace::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headrace::nn {

HWY_EXPORT(MultiplyFloats);
HWY_EXPORT(MultiplyDoubles);
HWY_EXPORT(Finish);

void MultiplyBlock(const Block<float>& block) { HWY_DYNAMIC_DISPATCH(MultiplyFloats)(block); }
void MultiplyBlock(const Block<double>& block) { HWY_DYNAMIC_DISPATCH(MultiplyDoubles)(block); }

void FinishBlock(const Epilogue& epilogue, float* result, int64_t rows, int64_t columns,
                 int64_t stride) {
  HWY_DYNAMIC_DISPATCH(Finish)(epilogue, result, rows, columns, stride);
}

}  // namespace headrace::nn
#endif
