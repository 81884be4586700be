// The commands that move elements. See elements.h.
#pragma once

#include <type_traits>

#include "kernels/gpu/portable/elements.h"

namespace headrace::gpu {

struct alignas(16) WideCell {
  uint64_t low, high;
};

// Calls body(T()) for a plain type of that size.
template <typename Body>
HEADRACE_PORTABLE void WithCells(int64_t size, Body body) {
  if (size == 16) return body(WideCell());
  if (size == 4) return body(uint32_t());
  if (size == 8) return body(uint64_t());
  if (size == 2) return body(uint16_t());
  return body(uint8_t());
}

constexpr int64_t CountItems(const Store& c) { return c.size; }

HEADRACE_PORTABLE void Run(const Store& c, int64_t item) {
  At<uint8_t>(c.to)[item] = c.bytes[item];
}

constexpr int64_t CountItems(const Copy& c) {
  int64_t count = 1;
  for (int i = 0; i < c.grid.rank; ++i) count *= c.grid.sizes[i];
  return count;
}

HEADRACE_PORTABLE void Run(const Copy& c, int64_t item) {
  Address from = c.from, to = c.to;
  for (int i = 0; i < c.grid.rank; ++i) {
    const int64_t coordinate = i + 1 < c.grid.rank ? Peel(item, c.grid.sizes[i]) : item;
    from += coordinate * c.from_strides[i];
    to += coordinate * c.to_strides[i];
  }
  WithCells(c.cell_size, [&](auto cell) {
    using Cell = decltype(cell);
    *At<Cell>(to) = c.from != 0 ? *At<Cell>(from) : Cell(c.filler);
  });
}

// The row that a tuple names, or -1.
HEADRACE_PORTABLE int64_t RowOf(const Indices& indices, int64_t tuple) {
  int64_t row = 0;
  for (int i = 0; i < indices.depth; ++i) {
    const auto coordinate = Read<int64_t>(indices.array, tuple * indices.depth + i);
    if (coordinate < 0 || coordinate >= indices.sizes[i]) return -1;
    row = row * indices.sizes[i] + coordinate;
  }
  return row;
}

constexpr int64_t CountItems(const Gather& c) { return c.batches * c.outer * c.count * c.width; }

HEADRACE_PORTABLE void Run(const Gather& c, int64_t item) {
  int64_t block = item;
  const int64_t column = Peel(block, c.width), position = Peel(block, c.count);
  const int64_t row = RowOf(c.indices, block / c.outer * c.count + position);
  WithCells(c.cell_size, [&](auto zero) {
    using Cell = decltype(zero);
    At<Cell>(c.to)[item] =
        row < 0 ? zero : At<Cell>(c.from)[(block * c.rows + row) * c.width + column];
  });
}

constexpr int64_t CountItems(const Scatter& c) { return c.count * c.width; }

HEADRACE_PORTABLE void Run(const Scatter& c, int64_t item) {
  const auto update = Read<float>(c.updates, c.has_one_update ? 0 : item);
  const int64_t column = Peel(item, c.width), row = RowOf(c.indices, item);
  if (row < 0) return;
  const int64_t position = row * c.width + column;
  if (c.combine == Operation::kStore) return Write(c.target, position, update);
  if (c.combine == Operation::kAdd && c.target.type == Type::kFloat) {
    return AddAtomically(At<float>(c.target.address) + position, update);
  }
  WithFloats(c.target.type, [&](auto zero) {
    using T = decltype(zero);
    using Word = std::conditional_t<sizeof(T) == 4, uint32_t, uint16_t>;
    Word* const at = At<Word>(c.target.address) + position;
    Word expected = 0, found = *at;
    do {
      expected = found;
      const T combined(Combine(c.combine, static_cast<float>(BitCast<T>(expected)), update));
      found = CompareAndSwap(at, expected, BitCast<Word>(combined));
    } while (found != expected);
  });
}

}  // namespace headrace::gpu
