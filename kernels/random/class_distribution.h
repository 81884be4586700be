// The distributions over class ids from which the candidate samplers draw.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "kernels/core/node_info.h"
#include "kernels/random/philox.h"

namespace headrace {

// A distribution over the ids [0, range_max). Not thread-safe.
class ClassDistribution {
 public:
  virtual ~ClassDistribution() = default;

  virtual int64_t Draw(PhiloxSampler& sampler) const = 0;
  virtual float Probability(int64_t id) const = 0;
  // How many different ids Draw can return.
  virtual int64_t support() const = 0;
  // Shows it a batch's true classes, from which it may learn.
  virtual void Observe(std::span<const int64_t> /*ids*/) {}
};

// Each reads the attrs of the sampler op of its name.
std::unique_ptr<ClassDistribution> UniformClasses(const NodeInfo& node);
std::unique_ptr<ClassDistribution> LogUniformClasses(const NodeInfo& node);
std::unique_ptr<ClassDistribution> LearnedUnigramClasses(const NodeInfo& node);
std::unique_ptr<ClassDistribution> FixedUnigramClasses(const NodeInfo& node);

}  // namespace headrace
