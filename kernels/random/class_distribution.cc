#include "kernels/random/class_distribution.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <sstream>
#include <unordered_map>
#include <vector>

#include "absl/strings/numbers.h"
#include "kernels/io/file.h"

namespace headrace {
namespace {

class Uniform final : public ClassDistribution {
 public:
  explicit Uniform(int64_t range) : range_(range) {}
  int64_t Draw(PhiloxSampler& sampler) const override { return sampler.Uniform64(range_); }
  float Probability(int64_t /*id*/) const override { return 1.0 / range_; }
  int64_t support() const override { return range_; }

 private:
  const int64_t range_;
};

// Zipf's law, roughly, for ids in order of falling frequency.
class LogUniform final : public ClassDistribution {
 public:
  explicit LogUniform(int64_t range) : range_(range), log_range_(std::log1p(range)) {}
  int64_t Draw(PhiloxSampler& sampler) const override {
    return (static_cast<uint64_t>(std::exp(sampler.NextDouble() * log_range_)) - 1) % range_;
  }
  float Probability(int64_t id) const override {
    return std::log((id + 2.0) / (id + 1.0)) / log_range_;
  }
  int64_t support() const override { return range_; }

 private:
  const int64_t range_;
  const double log_range_;
};

// Weighs each id by one more than the times that it was observed. The counts are in a sparse
// Fenwick tree, so that memory grows with the ids seen and not with the range.
class LearnedUnigram final : public ClassDistribution {
 public:
  explicit LearnedUnigram(int64_t range) : range_(range), total_(range) {
    Require(range < std::numeric_limits<int32_t>::max(), "range_max ", range, " is too large");
  }

  int64_t Draw(PhiloxSampler& sampler) const override {
    int64_t rest = total_ <= std::numeric_limits<uint32_t>::max() ? sampler.Uniform(total_)
                                                                  : sampler.Uniform64(total_);
    int64_t id = 0;
    for (auto step = static_cast<int64_t>(std::bit_floor<uint64_t>(range_)); step > 0; step /= 2) {
      const int64_t weight = step + Count(id + step);
      if (id + step < range_ && weight <= rest) {
        id += step;
        rest -= weight;
      }
    }
    return id;
  }
  float Probability(int64_t id) const override {
    return static_cast<float>(1 + CountBelow(id + 1) - CountBelow(id)) / static_cast<float>(total_);
  }
  int64_t support() const override { return range_; }
  void Observe(std::span<const int64_t> ids) override {
    for (const int64_t id : ids) {
      for (int64_t node = id + 1; node <= range_; node += node & -node) ++counts_[node];
    }
    total_ += std::ssize(ids);
  }

 private:
  int64_t Count(int64_t node) const {
    const auto found = counts_.find(node);
    return found == counts_.end() ? 0 : found->second;
  }
  int64_t CountBelow(int64_t id) const {
    int64_t count = 0;
    for (int64_t node = id; node > 0; node &= node - 1) count += Count(node);
    return count;
  }

  const int64_t range_;
  int64_t total_;
  std::unordered_map<int64_t, int64_t> counts_;
};

// Given weights, sampled in constant time by Walker's alias method.
class FixedUnigram final : public ClassDistribution {
 public:
  explicit FixedUnigram(std::vector<float> weights)
      : weights_(std::move(weights)),
        total_(std::accumulate(weights_.begin(), weights_.end(), 0.0F)),
        support_(std::ranges::count_if(weights_, [](float w) { return w > 0; })),
        slots_(weights_.size()) {
    const double sum = std::accumulate(weights_.begin(), weights_.end(), 0.0);
    std::vector<double> shares;
    std::vector<uint32_t> light, heavy;
    for (uint32_t id = 0; id < weights_.size(); ++id) {
      shares.push_back(weights_[id] * static_cast<float>(weights_.size()) / sum);
      (shares[id] < 1 ? light : heavy).push_back(id);
      slots_[id] = {1, id};
    }
    while (!light.empty() && !heavy.empty()) {
      const uint32_t taker = light.back(), giver = heavy.back();
      light.pop_back();
      heavy.pop_back();
      slots_[taker] = {static_cast<float>(shares[taker]), giver};
      shares[giver] -= 1 - shares[taker];
      (shares[giver] < 1 ? light : heavy).push_back(giver);
    }
  }

  int64_t Draw(PhiloxSampler& sampler) const override {
    const float height = sampler.NextFloat();
    const uint32_t id = sampler.Uniform(slots_.size());
    return height < slots_[id].share ? id : slots_[id].alias;
  }
  float Probability(int64_t id) const override { return weights_[id] / total_; }
  int64_t support() const override { return support_; }

 private:
  struct Slot {
    float share;
    uint32_t alias;
  };

  const std::vector<float> weights_;
  const float total_;
  const int64_t support_;
  std::vector<Slot> slots_;
};

// The last comma-separated field of each line.
std::vector<float> ReadCounts(const std::string& path) {
  std::istringstream file(ReadWholeFile(path));
  std::vector<float> counts;
  for (std::string line; std::getline(file, line);) {
    const bool parsed = absl::SimpleAtof(line.substr(line.rfind(',') + 1), &counts.emplace_back());
    Require(parsed, "Line ", counts.size(), " of ", path, " does not end with a number");
  }
  return counts;
}

}  // namespace

std::unique_ptr<ClassDistribution> UniformClasses(const NodeInfo& node) {
  return std::make_unique<Uniform>(node.attr<int64_t>("range_max"));
}

std::unique_ptr<ClassDistribution> LogUniformClasses(const NodeInfo& node) {
  return std::make_unique<LogUniform>(node.attr<int64_t>("range_max"));
}

std::unique_ptr<ClassDistribution> LearnedUnigramClasses(const NodeInfo& node) {
  return std::make_unique<LearnedUnigram>(node.attr<int64_t>("range_max"));
}

std::unique_ptr<ClassDistribution> FixedUnigramClasses(const NodeInfo& node) {
  const auto& path = node.attr<std::string>("vocab_file");
  std::vector<float> counts = node.attr<std::vector<float>>("unigrams");
  Require(path.empty() != counts.empty(), "Give either vocab_file or unigrams, but not both");
  if (counts.empty()) counts = ReadCounts(path);

  // This shard has every id that leaves the remainder `shard`. The reserved ones come first.
  const int64_t shards = node.attr<int64_t>("num_shards"), shard = node.attr<int64_t>("shard");
  const int64_t reserved = std::max<int64_t>(node.attr<int64_t>("num_reserved_ids"), 0);
  const int64_t range = node.attr<int64_t>("range_max");
  Require(std::max({shards, shard, reserved, range}) <= std::numeric_limits<int32_t>::max(),
          "The vocabulary's sizes must fit in 32 bits");
  std::vector<float> weights(reserved / shards + (shard < reserved % shards ? 1 : 0));
  int64_t id = std::ssize(weights);
  for (const float count : counts) {
    if (id++ % shards == shard) weights.push_back(std::pow(count, node.attr<float>("distortion")));
  }
  Require(std::ssize(weights) == range, "range_max is ", range, ", but the vocabulary has ",
          weights.size(), " ids");
  return std::make_unique<FixedUnigram>(std::move(weights));
}

}  // namespace headrace
