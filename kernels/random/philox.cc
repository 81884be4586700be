#include "kernels/random/philox.h"

#include <unistd.h>

#include "kernels/core/error.h"
#include "kernels/core/node_info.h"

namespace headrace {
namespace {

// Drops the lowest draws, so that the number of those that remain is a multiple of n.
template <typename Word, typename Draw>
Word UniformBelow(Word n, Draw draw) {
  Word x = draw();
  if (n == 0) return 0;
  const Word surplus = static_cast<Word>(0 - n) % n;
  while (x < surplus) x = draw();
  return x % n;
}

}  // namespace

uint64_t FreshSeed() {
  uint64_t seed = 0;
  if (getentropy(&seed, sizeof(seed)) != 0) {
    Fail(Code::kInternal, "The operating system gave no entropy for a random seed");
  }
  return seed;
}

Philox Philox::FromSeeds(int64_t seed, int64_t seed2) {
  if (seed == 0 && seed2 == 0) return {FreshSeed(), FreshSeed()};
  return {static_cast<uint64_t>(seed), static_cast<uint64_t>(seed2)};
}

SharedPhilox::SharedPhilox(const NodeInfo& node)
    : SharedPhilox(node.attr<int64_t>("seed"), node.attr<int64_t>("seed2")) {}

Philox SharedPhilox::ReserveBlocks(uint64_t count) {
  const std::lock_guard lock(mutex_);
  const Philox start = next_;
  next_.Skip(count);
  return start;
}

void PhiloxSampler::Skip(uint64_t samples) {
  for (; samples > 0 && used_ < block_.size(); --samples) ++used_;
  generator_.Skip(samples / block_.size());
  for (samples %= block_.size(); samples > 0; --samples) Next();
}

uint32_t PhiloxSampler::Uniform(uint32_t n) {
  return UniformBelow(n, [this] { return Next(); });
}

uint64_t PhiloxSampler::Uniform64(uint64_t n) {
  return UniformBelow(n, [this] { return Next64(); });
}

}  // namespace headrace
