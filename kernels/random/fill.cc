#include "kernels/random/fill.h"

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "kernels/core/dispatch.h"
#include "kernels/random/philox_simd.h"
#include "kernels/random/variates.h"

namespace headrace {
namespace {

constexpr int64_t kChunkBlocks = 256;

// Rough cycles for each block.
constexpr int64_t kUniformCost = 8;
constexpr int64_t kIntegerCost = 40;
constexpr int64_t kNormalCost = 160;

// Makes `count` outputs, from position `first` on, out of the whole blocks at `samples`.
using Convert = absl::FunctionRef<void(const uint32_t* samples, int64_t first, int64_t count)>;

// 64-bit outputs take two samples each, and narrower ones take one.
int64_t OutputsPerBlock(DType dtype) { return ElementSize(dtype) == 8 ? 2 : 4; }

void ForEachChunk(Call& c, const Philox& start, int64_t block_cost, Convert convert) {
  const int64_t size = c.output(0).num_elements();
  const int64_t per_block = OutputsPerBlock(c.output_type(0));
  c.ParallelFor((size + per_block - 1) / per_block, block_cost, [&](int64_t begin, int64_t end) {
    Philox generator = start;
    generator.Skip(begin);
    alignas(64) uint32_t samples[4 * kChunkBlocks];
    for (int64_t block = begin; block < end; block += kChunkBlocks) {
      const int64_t blocks = std::min(kChunkBlocks, end - block), first = block * per_block;
      GenerateSamples(generator, blocks, samples);
      convert(samples, first, std::min(blocks * per_block, size - first));
    }
  });
}

template <typename T>
void ToUniform(const uint32_t* samples, int64_t count, T* out) {
  if constexpr (std::is_same_v<T, float>) {
    ToUnitFloats(samples, count, out);
  } else if constexpr (std::is_same_v<T, double>) {
    for (int64_t i = 0; i < count; ++i) out[i] = ToUnitDouble(samples[2 * i], samples[2 * i + 1]);
  } else {
    // As many bits as the fraction holds, since rounding a float could give 1.
    constexpr uint32_t kSteps = std::is_same_v<T, Half> ? 1024 : 128;
    for (int64_t i = 0; i < count; ++i)
      out[i] = T(static_cast<float>(samples[i] % kSteps) / kSteps);
  }
}

template <typename T>
void ToNormal(const uint32_t* samples, int64_t count, T* out) {
  for (int64_t i = 0; i < count; samples += 4) {
    for (const auto x :
         NormalVariates<Widened<T>>({samples[0], samples[1], samples[2], samples[3]})) {
      if (i < count) out[i++] = T(x);
    }
  }
}

template <typename T>
void DrawTruncatedNormal(Philox generator, int64_t count, T* out) {
  for (int64_t i = 0; i < count;) {
    for (const auto x : NormalVariates<Widened<T>>(generator.Next())) {
      if (i < count && std::abs(x) < 2) out[i++] = T(x);
    }
  }
}

}  // namespace

void FillUniform(Call& c, const Philox& generator) {
  Dispatch<Floats, Float16s>(c.output_type(0), [&]<typename T>() {
    T* out = c.output<T>(0).data();
    ForEachChunk(c, generator, kUniformCost,
                 [out](const uint32_t* samples, int64_t first, int64_t count) {
                   ToUniform(samples, count, out + first);
                 });
  });
}

void FillNormal(Call& c, const Philox& generator) {
  Dispatch<Floats, Float16s>(c.output_type(0), [&]<typename T>() {
    T* out = c.output<T>(0).data();
    ForEachChunk(c, generator, kNormalCost,
                 [out](const uint32_t* samples, int64_t first, int64_t count) {
                   ToNormal(samples, count, out + first);
                 });
  });
}

void FillTruncatedNormal(Call& c, const Philox& generator) {
  // Each group of outputs has a stretch of the stream to itself.
  constexpr int64_t kBlocksPerTruncatedOutput = 64;
  const int64_t size = c.output(0).num_elements(), group = OutputsPerBlock(c.output_type(0));
  Dispatch<Floats, Float16s>(c.output_type(0), [&]<typename T>() {
    T* out = c.output<T>(0).data();
    c.ParallelFor((size + group - 1) / group, 2 * kNormalCost, [&](int64_t begin, int64_t end) {
      for (int64_t first = begin * group; first < end * group; first += group) {
        Philox own = generator;
        own.Skip(first * kBlocksPerTruncatedOutput);
        DrawTruncatedNormal(own, std::min(group, size - first), out + first);
      }
    });
  });
}

void FillBits(Call& c, const Philox& generator) {
  const size_t width = ElementSize(c.output_type(0));
  auto* out = c.output(0).mutable_raw<std::byte>();
  ForEachChunk(c, generator, kUniformCost,
               [&](const uint32_t* samples, int64_t first, int64_t count) {
                 std::memcpy(out + first * width, samples, count * width);
               });
}

void FillIntegers(Call& c, const Philox& generator) {
  const int64_t low = c.ScalarInt(c.num_inputs() - 2), high = c.ScalarInt(c.num_inputs() - 1);
  if (c.output(0).num_elements() == 0) return;
  Require(low < high, "minval must be less than maxval, but they are ", low, " and ", high);
  Dispatch<Indices>(c.output_type(0), [&]<typename T>() {
    using Word = std::make_unsigned_t<T>;
    const Word range = static_cast<Word>(high) - static_cast<Word>(low);
    T* out = c.output<T>(0).data();
    ForEachChunk(c, generator, kIntegerCost,
                 [&](const uint32_t* samples, int64_t first, int64_t count) {
                   std::memcpy(out + first, samples, count * sizeof(T));
                   for (T& x : std::span(out + first, count)) {
                     x = static_cast<T>(static_cast<Word>(low) + static_cast<Word>(x) % range);
                   }
                 });
  });
}

}  // namespace headrace
