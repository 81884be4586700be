#include "kernels/array/plane_copy.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <utility>

#include "kernels/core/variant.h"

namespace headrace {
namespace {

// The vector width that every target has. Transposes wait for memory, so more would gain little.
constexpr int kVectorBytes = 16;
constexpr int kCacheLineBytes = 64;

template <typename T>
void CopyCells(const std::byte* from, std::byte* to, CopyAxis rows, CopyAxis columns) {
  if (columns.size < 4 && rows.size > columns.size) std::swap(rows, columns);
  for (int64_t row = 0; row < rows.size; ++row) {
    for (int64_t column = 0; column < columns.size; ++column) {
      const std::byte* source = from + row * rows.from_stride + column * columns.from_stride;
      std::byte* target = to + row * rows.to_stride + column * columns.to_stride;
      if constexpr (std::is_trivially_copyable_v<T>) {
        std::memcpy(target, source, sizeof(T));
      } else {
        *reinterpret_cast<T*>(target) = *reinterpret_cast<const T*>(source);
      }
    }
  }
}

// Fills a run of at least kVectorBytes with copies of one cell.
template <typename T>
void FillRun(const std::byte* cell, std::byte* to, int64_t bytes) {
  T value;
  std::memcpy(&value, cell, sizeof(T));
  std::array<T, kVectorBytes / sizeof(T)> pattern;
  pattern.fill(value);
#pragma GCC unroll 4
  for (int64_t i = 0; i < bytes - kVectorBytes; i += kVectorBytes) {
    std::memcpy(to + i, &pattern, kVectorBytes);
  }
  std::memcpy(to + bytes - kVectorBytes, &pattern, kVectorBytes);
}

// Transposes a square with one vector for each row. Interleaving the upper half of the rows with
// the lower half rotates the bits of every cell's position by one, so log2(lanes) rounds do it.
template <typename T, size_t... kLane>
void TransposeSquare(const std::byte* from, int64_t from_stride, std::byte* to, int64_t to_stride,
                     std::index_sequence<kLane...> /*lanes*/) {
  using Vector [[gnu::vector_size(kVectorBytes)]] = T;
  constexpr int kLanes = sizeof...(kLane);
  constexpr int kHalf = kLanes / 2;
  Vector rows[kLanes];
  Vector mixed[kLanes];
  (std::memcpy(&rows[kLane], from + int64_t{kLane} * from_stride, kVectorBytes), ...);
#pragma GCC unroll 4
  for (int round = 1; round < kLanes; round *= 2) {
#pragma GCC unroll 8
    for (int i = 0; i < kHalf; ++i) {
      const Vector upper = rows[i];
      const Vector lower = rows[i + kHalf];
      mixed[2 * i] = __builtin_shufflevector(upper, lower, (kLane / 2 + kLane % 2 * kLanes)...);
      mixed[2 * i + 1] =
          __builtin_shufflevector(upper, lower, (kHalf + kLane / 2 + kLane % 2 * kLanes)...);
    }
    ((rows[kLane] = mixed[kLane]), ...);
  }
  (std::memcpy(to + int64_t{kLane} * to_stride, &rows[kLane], kVectorBytes), ...);
}

// For a source that is dense along the rows and a target that is dense along the columns. It goes
// in strips one cache line wide, so that each line is used up before it can be evicted.
template <typename T>
void TransposePlane(const std::byte* from, std::byte* to, CopyAxis rows, CopyAxis columns) {
  constexpr int64_t kSize = sizeof(T);
  constexpr int64_t kLanes = kVectorBytes / kSize;
  constexpr int64_t kStrip = kCacheLineBytes / kSize;
  const int64_t height = rows.size / kLanes * kLanes;
  const int64_t width = columns.size / kLanes * kLanes;
  const auto source = [&](int64_t row, int64_t column) {
    return from + row * kSize + column * columns.from_stride;
  };
  const auto target = [&](int64_t row, int64_t column) {
    return to + row * rows.to_stride + column * kSize;
  };
  for (int64_t strip = 0; strip < width; strip += kStrip) {
    const int64_t strip_end = std::min(width, strip + kStrip);
    for (int64_t row = 0; row < height; row += kLanes) {
      for (int64_t column = strip; column < strip_end; column += kLanes) {
        TransposeSquare<T>(source(row, column), columns.from_stride, target(row, column),
                           rows.to_stride, std::make_index_sequence<kLanes>());
      }
    }
  }
  if (height < rows.size) {
    CopyCells<T>(source(height, 0), target(height, 0), {rows.size - height, kSize, rows.to_stride},
                 {width, columns.from_stride, kSize});
  }
  if (width < columns.size) {
    CopyCells<T>(source(0, width), target(0, width), rows,
                 {columns.size - width, columns.from_stride, kSize});
  }
}

template <typename T>
void CopyPlainPlane(const std::byte* from, std::byte* to, CopyAxis rows, CopyAxis columns) {
  constexpr int64_t kSize = sizeof(T);
  const int64_t row_bytes = columns.size * kSize;
  if (columns.to_stride != kSize || row_bytes < kVectorBytes) {
    return CopyCells<T>(from, to, rows, columns);
  }
  if (columns.from_stride == kSize || columns.from_stride == 0) {
    for (int64_t row = 0; row < rows.size; ++row) {
      if (columns.from_stride == 0) {
        FillRun<T>(from + row * rows.from_stride, to + row * rows.to_stride, row_bytes);
      } else {
        std::memcpy(to + row * rows.to_stride, from + row * rows.from_stride, row_bytes);
      }
    }
    return;
  }
  if constexpr (kSize < kVectorBytes) {
    if (rows.from_stride == kSize) return TransposePlane<T>(from, to, rows, columns);
  }
  CopyCells<T>(from, to, rows, columns);
}

}  // namespace

PlaneCopier SelectPlaneCopier(DType dtype, int64_t cell_size) {
  if (dtype == DType::kString) return CopyCells<std::string>;
  if (!IsPlain(dtype)) return CopyCells<Variant>;
  switch (cell_size) {
    case 1:
      return CopyPlainPlane<uint8_t>;
    case 2:
      return CopyPlainPlane<uint16_t>;
    case 4:
      return CopyPlainPlane<uint32_t>;
    case 8:
      return CopyPlainPlane<uint64_t>;
    default:
      return CopyPlainPlane<std::array<uint64_t, 2>>;
  }
}

}  // namespace headrace
