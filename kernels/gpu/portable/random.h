// Random numbers, which are those that the CPU's kernels draw. See elements.h.
#pragma once

#include "kernels/gpu/portable/elements.h"

namespace headrace::gpu {

// One block of the Philox-4x32-10 stream.
struct PhiloxBlock {
  static constexpr int kSize = 4;

  HEADRACE_PORTABLE PhiloxBlock(const Random& c, uint64_t skipped) {
    const uint64_t low = c.counter_low + skipped, high = c.counter_high + (low < skipped);
    for (int i = 0; i < kSize; ++i) words[i] = (i < 2 ? low : high) >> (i % 2 * 32);
    uint32_t key0 = c.key, key1 = c.key >> 32;
    for (int round = 0; round < 10; ++round, key0 += 0x9E3779B9, key1 += 0xBB67AE85) {
      const uint64_t first = uint64_t{0xD2511F53} * words[0];
      const uint64_t second = uint64_t{0xCD9E8D57} * words[2];
      words[0] = (second >> 32) ^ words[1] ^ key0;
      words[1] = second;
      words[2] = (first >> 32) ^ words[3] ^ key1;
      words[3] = first;
    }
  }

  // In [0, 1), with as many bits as the type's fraction holds.
  HEADRACE_PORTABLE float Uniform(int i, Type type = Type::kFloat) const {
    const uint32_t steps = type == Type::kFloat ? 1 << 23 : (type == Type::kHalf ? 1024 : 128);
    return static_cast<float>(words[i] & (steps - 1)) / static_cast<float>(steps);
  }

  // By the Box-Muller transform of each pair.
  HEADRACE_PORTABLE float Normal(int i) const {
    const float radius = sqrtf(-2 * logf(fmaxf(Uniform(i & ~1), 1e-7F)));
    const auto angle = static_cast<float>(6.283185307179586 * Uniform(i | 1));
    return radius * (i % 2 == 0 ? sinf(angle) : cosf(angle));
  }

  uint32_t words[kSize];
};

constexpr int64_t CountItems(const Random& c) { return CountPieces(c.count, PhiloxBlock::kSize); }

HEADRACE_PORTABLE void Run(const Random& c, int64_t item) {
  // Where draws can be rejected, each output has this many blocks of the stream to itself.
  constexpr int64_t kBlocksPerTruncatedOutput = 64;
  const bool truncates = c.distribution == Random::Distribution::kTruncatedNormal;
  int64_t next = item * PhiloxBlock::kSize;
  const int64_t end = Least(next + PhiloxBlock::kSize, c.count);
  for (uint64_t skipped = truncates ? next * kBlocksPerTruncatedOutput : item; next < end;) {
    const PhiloxBlock block(c, skipped++);
    HEADRACE_UNROLL
    for (int i = 0; i < PhiloxBlock::kSize; ++i) {
      const float value = c.distribution == Random::Distribution::kUniform
                              ? block.Uniform(i, c.output.type)
                              : block.Normal(i);
      if (next < end && (!truncates || fabsf(value) < 2)) Write(c.output, next++, value);
    }
  }
}

}  // namespace headrace::gpu
