// The ops behind sampled softmax and noise-contrastive losses, which score a few classes drawn at
// random in place of all of them.
#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>
#include <numeric>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "kernels/core/op_table.h"
#include "kernels/random/class_distribution.h"
#include "kernels/random/families.h"

namespace headrace {
namespace {

void CheckTrueClasses(const Call& c) {
  const int64_t num_true = c.attr<int64_t>("num_true");
  Require(c.input(0).RequireRank(2, "true_classes").dim(1) == num_true, "true_classes must have ",
          num_true, " columns, but has shape ", c.input(0).shape());
}

void CheckRange(const Call& c, int64_t range) {
  for (const int64_t id : c.input<int64_t>(0)) {
    Require(0 <= id && id < range, "The true class ", id, " is not in [0, ", range, ")");
  }
}

void AllocateCandidates(Call& c) {
  CheckTrueClasses(c);
  c.Allocate(0, {c.attr<int64_t>("num_sampled")});
  c.Allocate(1, c.input(0).shape());
  c.Allocate(2, c.output(0).shape());
}

class CandidateSampler final : public Kernel {
 public:
  CandidateSampler(const NodeInfo& node, std::unique_ptr<ClassDistribution> classes)
      : unique_(node.attr<bool>("unique")),
        range_(node.attr<int64_t>("range_max")),
        stream_(node),
        classes_(std::move(classes)) {}

  void Compute(Call& c) override {
    constexpr uint64_t kSamplesPerCandidate = 2048;
    CheckRange(c, range_);
    const std::span<int64_t> sampled = c.output<int64_t>(0);
    const std::lock_guard lock(mutex_);
    Require(!unique_ || std::ssize(sampled) <= classes_->support(), "Cannot draw ", sampled.size(),
            " different classes out of ", classes_->support());
    PhiloxSampler sampler(stream_.ReserveSamples(kSamplesPerCandidate * sampled.size()));
    const int64_t draws = Draw(c, sampler, sampled);
    const auto expected_count = [&](int64_t id) {
      const float p = classes_->Probability(id), n = static_cast<float>(draws);
      return draws == std::ssize(sampled) ? p * n : -std::expm1(n * std::log1p(-p));
    };
    std::ranges::transform(c.input<int64_t>(0), c.output<float>(1).begin(), expected_count);
    std::ranges::transform(sampled, c.output<float>(2).begin(), expected_count);
    classes_->Observe(c.input<int64_t>(0));
  }

 private:
  // Returns how many draws it took.
  int64_t Draw(const Call& c, PhiloxSampler& sampler, std::span<int64_t> sampled) const {
    absl::flat_hash_set<int64_t> taken;
    if (unique_) taken.reserve(sampled.size());
    int64_t draws = 0;
    for (int64_t& id : sampled) {
      do {
        c.context().cancellation->ThrowIfCancelled();
        id = classes_->Draw(sampler);
        ++draws;
      } while (unique_ && !taken.insert(id).second);
    }
    return draws;
  }

  const bool unique_;
  const int64_t range_;
  SharedPhilox stream_;
  std::mutex mutex_;
  const std::unique_ptr<ClassDistribution> classes_;  // Guarded by mutex_.
};

template <std::unique_ptr<ClassDistribution> (*MakeClasses)(const NodeInfo&)>
std::unique_ptr<Kernel> MakeSampler(const NodeInfo& node) {
  return std::make_unique<CandidateSampler>(node, MakeClasses(node));
}

void SampleAll(Call& c) {
  const std::span<int64_t> sampled = c.output<int64_t>(0);
  CheckRange(c, std::ssize(sampled));
  std::iota(sampled.begin(), sampled.end(), 0);
  std::ranges::fill(c.output<float>(1), 1);
  std::ranges::fill(c.output<float>(2), 1);
}

void ComputeAccidentalHits(Call& c) {
  CheckTrueClasses(c);
  c.input(1).RequireRank(1, "sampled_candidates");
  const std::span<const int64_t> true_classes = c.input<int64_t>(0), sampled = c.input<int64_t>(1);
  absl::flat_hash_map<int64_t, int64_t> position_of;
  for (int64_t i = 0; i < std::ssize(sampled); ++i) position_of[sampled[i]] = i;
  std::vector<int32_t> rows;
  std::vector<int64_t> positions;
  for (int64_t i = 0; i < std::ssize(true_classes); ++i) {
    const auto found = position_of.find(true_classes[i]);
    if (found == position_of.end()) continue;
    rows.push_back(static_cast<int32_t>(i / c.input(0).dim(1)));
    positions.push_back(found->second);
  }
  c.set_output(0, Tensor::Vector(rows));
  c.set_output(1, Tensor::Vector(positions));
  std::ranges::fill(c.Allocate<float>(2, {std::ssize(rows)}), std::numeric_limits<float>::lowest());
}

OpBuilder DefineSampler(OpTable& ops, std::string_view kind,
                        std::string_view attrs = "range_max: int >= 1;") {
  return ops
      .Define(absl::StrCat(kind,
                           "CandidateSampler(true_classes: int64) -> (sampled_candidates: int64, "
                           "true_expected_count: float, sampled_expected_count: float);"
                           "num_true: int >= 1; num_sampled: int >= 1; unique: bool;",
                           attrs, "seed: int = 0; seed2: int = 0"))
      .Stateful()
      .Shape(AllocateCandidates)
      .Heavy();
}

}  // namespace

void DefineCandidateSamplingOps(OpTable& ops) {
  DefineSampler(ops, "All", "").Cpu(SampleAll);
  DefineSampler(ops, "Uniform").CpuFactory(MakeSampler<UniformClasses>);
  DefineSampler(ops, "LogUniform").CpuFactory(MakeSampler<LogUniformClasses>);
  DefineSampler(ops, "LearnedUnigram").CpuFactory(MakeSampler<LearnedUnigramClasses>);
  DefineSampler(ops, "ThreadUnsafeUnigram").CpuFactory(MakeSampler<LearnedUnigramClasses>);
  DefineSampler(ops, "FixedUnigram",
                "range_max: int >= 1; vocab_file: string = ''; distortion: float = 1.0;"
                "num_reserved_ids: int = 0; num_shards: int >= 1 = 1; shard: int >= 0 = 0;"
                "unigrams: list(float) = [];")
      .CpuFactory(MakeSampler<FixedUnigramClasses>);
  ops.Define(
         "ComputeAccidentalHits(true_classes: int64, sampled_candidates: int64) -> (indices: "
         "int32, "
         "ids: int64, weights: float); num_true: int; seed: int = 0; seed2: int = 0")
      .Cpu(ComputeAccidentalHits);
}

}  // namespace headrace
