// The Philox-4x32-10 generator (Salmon et al., "Parallel random numbers: as easy as 1, 2, 3"),
// seeded and consumed so that a seed gives the numbers that it gives in TensorFlow.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <mutex>

namespace headrace {

struct NodeInfo;

// A stream of 128-bit blocks, each a function of a key and a counter alone. So a copy replays the
// stream, and skipping is free.
class Philox {
 public:
  using Block = std::array<uint32_t, 4>;

  static constexpr int kRounds = 10;
  static constexpr std::array<uint32_t, 2> kMultipliers = {0xD2511F53, 0xCD9E8D57};
  static constexpr std::array<uint32_t, 2> kKeySteps = {0x9E3779B9, 0xBB67AE85};

  // `seed` is the key, and `seed2` the counter's high half. Zeros are seeds like any other.
  Philox(uint64_t seed, uint64_t seed2) : key_(seed), counter_high_(seed2) {}
  Philox(uint64_t key, uint64_t counter_low, uint64_t counter_high)
      : key_(key), counter_low_(counter_low), counter_high_(counter_high) {}
  // As ops read their seeds: two zeros ask for fresh entropy.
  static Philox FromSeeds(int64_t seed, int64_t seed2);

  uint64_t key() const { return key_; }
  uint64_t counter_low() const { return counter_low_; }
  uint64_t counter_high() const { return counter_high_; }

  void Skip(uint64_t blocks) {
    counter_low_ += blocks;
    if (counter_low_ < blocks) ++counter_high_;
  }

  Block Next() {
    Block x = {Low(counter_low_), High(counter_low_), Low(counter_high_), High(counter_high_)};
    uint32_t key0 = Low(key_), key1 = High(key_);
    for (int round = 0; round < kRounds; ++round) {
      const uint64_t first = uint64_t{kMultipliers[0]} * x[0];
      const uint64_t second = uint64_t{kMultipliers[1]} * x[2];
      x = {High(second) ^ x[1] ^ key0, Low(second), High(first) ^ x[3] ^ key1, Low(first)};
      key0 += kKeySteps[0];
      key1 += kKeySteps[1];
    }
    Skip(1);
    return x;
  }

 private:
  static uint32_t Low(uint64_t x) { return static_cast<uint32_t>(x); }
  static uint32_t High(uint64_t x) { return static_cast<uint32_t>(x >> 32); }

  uint64_t key_;
  uint64_t counter_low_ = 0;
  uint64_t counter_high_;
};

// 64 unpredictable bits. Thread-safe.
uint64_t FreshSeed();

// Uniform in [0, 1), from the low 23 bits of a sample or the low 52 bits of two.
inline float ToUnitFloat(uint32_t x) {
  return std::bit_cast<float>(0x3F800000U | (x & 0x7FFFFFU)) - 1.0F;
}
inline double ToUnitDouble(uint32_t high, uint32_t low) {
  return std::bit_cast<double>(uint64_t{0x3FF00000U | (high & 0xFFFFFU)} << 32 | low) - 1.0;
}

// The stream of a stateful op, from which each call takes a stretch of its own. Thread-safe.
class SharedPhilox {
 public:
  // Reads the attrs `seed` and `seed2`.
  explicit SharedPhilox(const NodeInfo& node);
  SharedPhilox(int64_t seed, int64_t seed2) : next_(Philox::FromSeeds(seed, seed2)) {}

  // Returns a generator at the start of the stretch. It may be read past the end.
  Philox ReserveBlocks(uint64_t count);
  Philox ReserveSamples(uint64_t count) { return ReserveBlocks((count + 3) / 4); }

 private:
  std::mutex mutex_;
  Philox next_;
};

// Hands out a generator's stream one 32-bit sample at a time. Not thread-safe.
class PhiloxSampler {
 public:
  explicit PhiloxSampler(const Philox& generator) : generator_(generator) {}

  uint32_t Next() {
    if (used_ == block_.size()) {
      block_ = generator_.Next();
      used_ = 0;
    }
    return block_[used_++];
  }
  // Takes constant time.
  void Skip(uint64_t samples);

  // These two take two samples each.
  uint64_t Next64() {
    const uint32_t low = Next();
    return uint64_t{Next()} << 32 | low;
  }
  double NextDouble() {
    const uint32_t high = Next();
    return ToUnitDouble(high, Next());
  }
  float NextFloat() { return ToUnitFloat(Next()); }

  // Exactly uniform in [0, n), by rejection, or 0 if n is 0. TensorFlow's shuffles use the slightly
  // biased `Next() % n` instead.
  uint32_t Uniform(uint32_t n);
  uint64_t Uniform64(uint64_t n);

 private:
  Philox generator_;
  Philox::Block block_ = {};
  uint32_t used_ = 4;
};

}  // namespace headrace
