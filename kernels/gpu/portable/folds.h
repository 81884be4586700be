// The commands that combine the elements along an axis. See elements.h.
#pragma once

#include <cfloat>

#include "kernels/gpu/portable/elements.h"

namespace headrace::gpu {

HEADRACE_PORTABLE float IdentityOf(Operation operation) {
  if (operation == Operation::kMaximum) return -INFINITY;
  if (operation == Operation::kMinimum) return INFINITY;
  return operation == Operation::kMultiply ? 1 : 0;
}

// Folds every `step`th element of the item's stretch, from its `first` on.
HEADRACE_PORTABLE float FoldStretch(const Fold& c, int64_t item, int first, int step) {
  const int64_t column = Peel(item, c.inner);
  const int64_t begin = Peel(item, CountPieces(c.length, c.stretch)) * c.stretch;
  const int64_t end = Least(begin + c.stretch, c.length);
  float total = IdentityOf(c.combine);
  for (int64_t i = begin + first; i < end; i += step) {
    total =
        Combine(c.combine, total, Read<float>(c.input, (item * c.length + i) * c.inner + column));
  }
  return total;
}

constexpr int64_t CountItems(const Fold& c) {
  return c.outer * CountPieces(c.length, c.stretch) * c.inner;
}

HEADRACE_PORTABLE void Run(const Fold& c, int64_t item) {
  Write(c.output, item, FoldStretch(c, item, 0, 1) * c.scale);
}

HEADRACE_PORTABLE void RunTogether(const FoldRows& c, int64_t item) {
  const float total = Team::Share(FoldStretch(c, item, Team::member(), Team::kSize),
                                  [&](float x, float y) { return Combine(c.combine, x, y); });
  if (Team::member() == 0) Write(c.output, item, total * c.scale);
}

constexpr int64_t CountItems(const FindExtremes& c) { return c.outer * c.inner; }

HEADRACE_PORTABLE void Run(const FindExtremes& c, int64_t item) {
  int64_t block = item, position = 0;
  const int64_t column = Peel(block, c.inner);
  float best = -FLT_MAX;
  for (int64_t i = 0; i < c.length; ++i) {
    const auto value = Read<float>(c.input, (block * c.length + i) * c.inner + column);
    const float score = c.largest ? value : -value;
    if (score > best) {
      best = score;
      position = i;
    }
  }
  Write(c.output, item, position);
}

constexpr int64_t CountItems(const Softmax& c) { return c.rows; }

HEADRACE_PORTABLE void RunTogether(const Softmax& c, int64_t row) {
  const int64_t first = row * c.length + Team::member(), end = (row + 1) * c.length;
  float top = -INFINITY, sum = 0;
  for (int64_t i = first; i < end; i += Team::kSize) top = fmaxf(top, Read<float>(c.input, i));
  top = Team::Share(top, [](float x, float y) { return fmaxf(x, y); });
  for (int64_t i = first; i < end; i += Team::kSize) sum += expf(Read<float>(c.input, i) - top);
  sum = Team::Share(sum, [](float x, float y) { return x + y; });
  const float log_sum = logf(sum);
  for (int64_t i = first; i < end; i += Team::kSize) {
    const float shifted = Read<float>(c.input, i) - top;
    Write(c.output, i, c.logarithm ? shifted - log_sum : expf(shifted) / sum);
  }
}

}  // namespace headrace::gpu
