#include "kernels/random/philox_simd.h"

#include <cstring>
#include <limits>

// The other x86 targets would compile to the same instructions as these.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/random/philox_simd.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace headrace::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Generates whole vectors of blocks and returns how many blocks that was. The counter's low half
// must not wrap. Each word sits in the low half of a 64-bit lane, whose high half is ignored.
int64_t GenerateVectors(const Philox& generator, int64_t blocks, uint32_t* samples) {
  const hn::ScalableTag<uint64_t> wide;
  const hn::Repartition<uint32_t, decltype(wide)> narrow;
  const auto lanes = static_cast<int64_t>(hn::Lanes(wide));
  const auto low_half = hn::Set(wide, 0xFFFFFFFFU);
  int64_t done = 0;
  for (; done + lanes <= blocks; done += lanes) {
    auto x0 = hn::Add(hn::Iota(wide, 0), hn::Set(wide, generator.counter_low() + done));
    auto x1 = hn::ShiftRight<32>(x0);
    auto x2 = hn::Set(wide, generator.counter_high());
    auto x3 = hn::ShiftRight<32>(x2);
    uint64_t key0 = generator.key(), key1 = generator.key() >> 32;
    HWY_UNROLL(10)
    for (int round = 0; round < Philox::kRounds; ++round) {
      const auto first =
          hn::MulEven(hn::BitCast(narrow, x0), hn::Set(narrow, Philox::kMultipliers[0]));
      const auto second =
          hn::MulEven(hn::BitCast(narrow, x2), hn::Set(narrow, Philox::kMultipliers[1]));
      x0 = hn::Xor3(hn::ShiftRight<32>(second), x1, hn::Set(wide, key0));
      x2 = hn::Xor3(hn::ShiftRight<32>(first), x3, hn::Set(wide, key1));
      x1 = second;
      x3 = first;
      key0 += Philox::kKeySteps[0];
      key1 += Philox::kKeySteps[1];
    }
    const auto front = hn::OrAnd(hn::ShiftLeft<32>(x1), x0, low_half);
    const auto back = hn::OrAnd(hn::ShiftLeft<32>(x3), x2, low_half);
    uint32_t* out = samples + 4 * done;
    hn::StoreU(hn::BitCast(narrow, hn::InterleaveWholeLower(wide, front, back)), narrow, out);
    hn::StoreU(hn::BitCast(narrow, hn::InterleaveWholeUpper(wide, front, back)), narrow,
               out + 2 * lanes);
  }
  return done;
}

void ConvertToUnitFloats(const uint32_t* samples, int64_t count, float* out) {
  const hn::ScalableTag<uint32_t> words;
  const hn::RebindToFloat<decltype(words)> floats;
  const auto lanes = static_cast<int64_t>(hn::Lanes(words));
  int64_t i = 0;
  for (; i + lanes <= count; i += lanes) {
    const auto bits = hn::OrAnd(hn::Set(words, 0x3F800000U), hn::LoadU(words, samples + i),
                                hn::Set(words, 0x7FFFFFU));
    hn::StoreU(hn::Sub(hn::BitCast(floats, bits), hn::Set(floats, 1.0F)), floats, out + i);
  }
  for (; i < count; ++i) out[i] = ToUnitFloat(samples[i]);
}

}  // namespace
}  // namespace headrace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headrace {

HWY_EXPORT(GenerateVectors);
HWY_EXPORT(ConvertToUnitFloats);

void GenerateSamples(Philox& generator, int64_t blocks, uint32_t* samples) {
  int64_t done = 0;
  if (generator.counter_low() <= std::numeric_limits<uint64_t>::max() - blocks) {
    done = HWY_DYNAMIC_DISPATCH(GenerateVectors)(generator, blocks, samples);
    generator.Skip(done);
  }
  for (; done < blocks; ++done) {
    const Philox::Block block = generator.Next();
    std::memcpy(samples + 4 * done, block.data(), sizeof(block));
  }
}

void ToUnitFloats(const uint32_t* samples, int64_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(ConvertToUnitFloats)(samples, count, out);
}

}  // namespace headrace
#endif
