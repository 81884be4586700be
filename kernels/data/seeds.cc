#include "kernels/data/seeds.h"

namespace headrace {
namespace {

PhiloxSampler SamplerAt(SeedSequence::Seeds seeds, uint64_t position) {
  PhiloxSampler sampler(Philox(seeds.first, seeds.second));
  sampler.Skip(position);
  return sampler;
}

}  // namespace

SeedSequence::SeedSequence(Seeds requested, bool varies) : requested_(requested), varies_(varies) {
  const Philox generator = Philox::FromSeeds(requested.first, requested.second);
  seeds_ = {static_cast<int64_t>(generator.key()), static_cast<int64_t>(generator.counter_high())};
}

SeedSequence::Seeds SeedSequence::Next() {
  const std::scoped_lock lock(mutex_);
  if (!varies_) return seeds_;
  PhiloxSampler sampler = SamplerAt(seeds_, drawn_);
  drawn_ += 2;
  return {sampler.Next(), sampler.Next()};
}

std::shared_ptr<SeedSequence> SeedSequence::Restarted() const {
  return std::make_shared<SeedSequence>(requested_, varies_);
}

void SeedSequence::Transfer(Archive& archive) {
  const std::scoped_lock lock(mutex_);
  archive.Values(seeds_.first, seeds_.second, drawn_);
}

SeededStream::SeededStream(std::shared_ptr<SeedSequence> sequence)
    : sequence_(std::move(sequence)), seeds_(sequence_->Next()), sampler_(SamplerAt(seeds_, 0)) {}

void SeededStream::Transfer(Archive& archive) {
  sequence_->Transfer(archive);
  archive.Values(seeds_.first, seeds_.second, drawn_);
  sampler_ = SamplerAt(seeds_, drawn_);
}

}  // namespace headrace
