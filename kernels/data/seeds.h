#pragma once

#include <cstdint>
#include <memory>
#include <mutex>

#include "kernels/core/resource.h"
#include "kernels/data/archive.h"
#include "kernels/random/philox.h"

namespace headrace {

// Seeds the iterators of a random dataset one after another, as TensorFlow does. Thread-safe.
class SeedSequence final : public Resource {
 public:
  static constexpr std::string_view kTypeName = "seed generator";
  struct Seeds {
    int64_t first = 0;
    int64_t second = 0;
  };

  // Two zeros ask for fresh entropy. Unless the sequence `varies`, every iterator gets one pair.
  SeedSequence(Seeds requested, bool varies);

  Seeds Next();
  // A sequence from the same request, at its start.
  std::shared_ptr<SeedSequence> Restarted() const;
  void Transfer(Archive& archive);

 private:
  const Seeds requested_;
  const bool varies_;
  std::mutex mutex_;
  Seeds seeds_;
  int64_t drawn_ = 0;
};

// One iterator's random numbers. Not thread-safe.
class SeededStream {
 public:
  explicit SeededStream(std::shared_ptr<SeedSequence> sequence);

  uint32_t Next() {
    ++drawn_;
    return sampler_.Next();
  }
  void Transfer(Archive& archive);

 private:
  const std::shared_ptr<SeedSequence> sequence_;
  SeedSequence::Seeds seeds_;
  int64_t drawn_ = 0;
  PhiloxSampler sampler_;
};

}  // namespace headrace
