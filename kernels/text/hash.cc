#include "kernels/text/hash.h"

#include <bit>
#include <cstring>
#include <utility>

namespace headrace {
namespace {

static_assert(std::endian::native == std::endian::little);

// Up to eight bytes as a number.
uint64_t Load(const char* bytes, size_t count = 8) {
  uint64_t word = 0;
  if (count > 0) std::memcpy(&word, bytes, count);
  return word;
}

uint64_t Load(std::string_view bytes) { return Load(bytes.data(), bytes.size()); }

uint64_t ShiftMix(uint64_t x) { return x ^ (x >> 47); }

constexpr uint64_t kMurmurPrime = 0xc6a4a7935bd1e995;

uint64_t MurmurStep(uint64_t hash, uint64_t word) {
  return (hash ^ ShiftMix(word * kMurmurPrime) * kMurmurPrime) * kMurmurPrime;
}

uint64_t MurmurFinish(uint64_t hash) { return ShiftMix(ShiftMix(hash) * kMurmurPrime); }

constexpr uint64_t kFarm0 = 0xc3a5c85c97cb3127;
constexpr uint64_t kFarm1 = 0xb492b66fbe98f273;
constexpr uint64_t kFarm2 = 0x9ae16a3b2f90404f;

uint64_t FarmPair(uint64_t u, uint64_t v, uint64_t factor) {
  return ShiftMix((v ^ ShiftMix((u ^ v) * factor)) * factor) * factor;
}

uint64_t FarmUpTo16(const char* s, size_t size) {
  const uint64_t factor = kFarm2 + 2 * size;
  if (size >= 8) {
    const uint64_t head = Load(s) + kFarm2;
    const uint64_t tail = Load(s + size - 8);
    return FarmPair(std::rotr(tail, 37) * factor + head, (std::rotr(head, 25) + tail) * factor,
                    factor);
  }
  if (size >= 4) return FarmPair(size + (Load(s, 4) << 3), Load(s + size - 4, 4), factor);
  if (size == 0) return kFarm2;
  const uint64_t y = Load(s, 1) + (Load(s + size / 2, 1) << 8);
  const uint64_t z = size + (Load(s + size - 1, 1) << 2);
  return ShiftMix(y * kFarm2 ^ z * kFarm0) * kFarm2;
}

uint64_t FarmUpTo64(const char* s, size_t size) {
  const char* const end = s + size;
  const uint64_t factor = kFarm2 + 2 * size;
  const uint64_t a = Load(s) * (size <= 32 ? kFarm1 : kFarm2);
  const uint64_t b = Load(s + 8);
  const uint64_t c = Load(end - 8) * factor;
  const uint64_t y = std::rotr(a + b, 43) + std::rotr(c, 30) + Load(end - 16) * kFarm2;
  const uint64_t z = FarmPair(y, a + std::rotr(b + kFarm2, 18) + c, factor);
  if (size <= 32) return z;
  const uint64_t e = Load(s + 16) * factor;
  const uint64_t f = Load(s + 24);
  const uint64_t g = (y + Load(end - 32)) * factor;
  const uint64_t h = (z + Load(end - 24)) * factor;
  return FarmPair(std::rotr(e + f, 43) + std::rotr(g, 30) + h, e + std::rotr(f + a, 18) + g,
                  factor);
}

// What FarmHash carries from one 64-byte block of a long string to the next.
struct FarmState {
  struct Lane {
    uint64_t low = 0;
    uint64_t high = 0;
  };

  static Lane MixHalfBlock(const char* s, uint64_t a, uint64_t b) {
    const uint64_t last = Load(s + 24);
    const uint64_t first = a + Load(s);
    const uint64_t sum = first + Load(s + 8) + Load(s + 16);
    return {sum + last, std::rotr(b + first + last, 21) + std::rotr(sum, 44) + first};
  }

  void Absorb(const char* block, uint64_t factor, uint64_t weight) {
    x = (std::rotr(x + y + v.low + Load(block + 8), 37) * factor) ^ (w.high * weight);
    y = std::rotr(y + v.high + Load(block + 48), 42) * factor + v.low * weight + Load(block + 40);
    z = std::rotr(z + w.low, 33) * factor;
    v = MixHalfBlock(block, v.high * factor, x + w.low);
    w = MixHalfBlock(block + 32, z + w.high, y + Load(block + 16));
    std::swap(x, z);
  }

  uint64_t x;
  uint64_t y;
  uint64_t z;
  Lane v;
  Lane w;
};

uint64_t FarmLong(const char* s, size_t size) {
  constexpr uint64_t kSeed = 81;
  constexpr uint64_t kY = kSeed * kFarm1 + 113;
  FarmState state{kSeed * kFarm2 + Load(s), kY, ShiftMix(kY * kFarm2 + 113) * kFarm2};
  for (size_t i = 0; i + 64 < size; i += 64) state.Absorb(s + i, kFarm1, 1);
  // The last block is the last 64 bytes, and may overlap the one before it.
  const uint64_t factor = kFarm1 + ((state.z & 0xff) << 1);
  state.w.low += (size - 1) % 64;
  state.v.low += state.w.low;
  state.w.low += state.v.low;
  state.Absorb(s + size - 64, factor, 9);
  return FarmPair(FarmPair(state.v.low, state.w.low, factor) + ShiftMix(state.y) * kFarm0 + state.z,
                  FarmPair(state.v.high, state.w.high, factor) + state.x, factor);
}

struct SipState {
  void Rounds(int count) {
    for (int i = 0; i < count; ++i) {
      v0 += v1;
      v2 += v3;
      v1 = std::rotl(v1, 13) ^ v0;
      v3 = std::rotl(v3, 16) ^ v2;
      v0 = std::rotl(v0, 32) + v3;
      v2 += v1;
      v1 = std::rotl(v1, 17) ^ v2;
      v3 = std::rotl(v3, 21) ^ v0;
      v2 = std::rotl(v2, 32);
    }
  }
  void Absorb(uint64_t word) {
    v3 ^= word;
    Rounds(2);
    v0 ^= word;
  }

  uint64_t v0;
  uint64_t v1;
  uint64_t v2;
  uint64_t v3;
};

}  // namespace

uint64_t Fingerprint64(std::string_view bytes) {
  if (bytes.size() <= 16) return FarmUpTo16(bytes.data(), bytes.size());
  if (bytes.size() <= 64) return FarmUpTo64(bytes.data(), bytes.size());
  return FarmLong(bytes.data(), bytes.size());
}

uint64_t CombineFingerprints(uint64_t first, uint64_t second) {
  return MurmurFinish(MurmurStep(first ^ kMurmurPrime, second));
}

uint64_t SipHash(uint64_t key0, uint64_t key1, std::string_view bytes) {
  SipState state{key0 ^ 0x736f6d6570736575, key1 ^ 0x646f72616e646f6d, key0 ^ 0x6c7967656e657261,
                 key1 ^ 0x7465646279746573};
  const uint64_t size = bytes.size();
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) state.Absorb(Load(bytes.substr(0, 8)));
  state.Absorb(Load(bytes) | size << 56);
  state.v2 ^= 0xff;
  state.Rounds(4);
  return state.v0 ^ state.v1 ^ state.v2 ^ state.v3;
}

uint64_t MurmurHash(uint64_t seed, std::string_view bytes) {
  uint64_t hash = seed ^ (bytes.size() * kMurmurPrime);
  for (; bytes.size() >= 8; bytes.remove_prefix(8))
    hash = MurmurStep(hash, Load(bytes.substr(0, 8)));
  if (!bytes.empty()) hash = (hash ^ Load(bytes)) * kMurmurPrime;
  return MurmurFinish(hash);
}

}  // namespace headrace
