// Ops that choose among what they are given: classes by their logits, and orders of rows.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include "kernels/array/gather.h"
#include "kernels/core/op_table.h"
#include "kernels/math/cast.h"
#include "kernels/random/families.h"
#include "kernels/random/seeding.h"

namespace headrace {
namespace {

void AllocateClasses(Call& c) {
  const Shape& logits = c.input(0).RequireRank(2, "logits");
  const int64_t samples = c.ScalarInt(1);
  Require(samples >= 0, "num_samples must not be negative, but is ", samples);
  Require(logits.dim(1) > 0, "logits must have at least one class");
  c.Allocate(0, {logits.dim(0), samples});
}

// Running totals of the unnormalized probabilities. A logit that is not finite has none.
void Accumulate(std::span<const double> logits, std::vector<double>& totals) {
  double largest = std::numeric_limits<double>::lowest(), total = 0;
  for (const double logit : logits) {
    if (std::isfinite(logit)) largest = std::max(largest, logit);
  }
  totals.clear();
  for (const double logit : logits) {
    if (std::isfinite(logit)) total += std::exp(logit - largest);
    totals.push_back(total);
  }
}

// The rows read on along one stream, as they do in TensorFlow when it has one thread.
void DrawClasses(Call& c, const Philox& generator) {
  if (c.output(0).num_elements() == 0) return;
  const Tensor logits = CastTo(c, c.input(0), DType::kDouble);
  const int64_t classes = logits.dim(1), samples = c.output(0).dim(1);
  Dispatch<Indices>(c.output_type(0), [&]<typename T>() {
    c.ParallelFor(logits.dim(0), 30 * classes + 80 * samples, [&](int64_t begin, int64_t end) {
      PhiloxSampler sampler(generator);
      sampler.Skip(2 * begin * samples);
      std::vector<double> totals;
      for (int64_t row = begin; row < end; ++row) {
        Accumulate(logits.flat<double>().subspan(row * classes, classes), totals);
        for (T& chosen : c.output<T>(0).subspan(row * samples, samples)) {
          const double target = sampler.NextDouble() * totals.back();
          chosen = static_cast<T>(std::ranges::upper_bound(totals, target) - totals.begin());
        }
      }
    });
  });
}

void Multinomial(Call& c, SharedPhilox& stream) {
  const uint64_t rows = c.output(0).dim(0), padded_samples = (c.output(0).dim(1) + 3) / 4 * 4;
  DrawClasses(c, stream.ReserveBlocks(2 * rows * padded_samples * kBlocksPerOutput));
}

// How many samples it takes to shuffle the rows.
int64_t NumSwaps(const Tensor& value) { return value.num_elements() <= 1 ? 0 : value.dim(0) - 1; }

void ShuffleRows(Call& c, const Philox& generator) {
  const int64_t swaps = NumSwaps(c.input(0));
  if (swaps == 0) return c.set_output(0, c.TakeInput(0));
  Tensor order(DType::kInt64, {swaps + 1});
  const std::span<int64_t> rows = order.mutable_flat<int64_t>();
  std::iota(rows.begin(), rows.end(), 0);
  PhiloxSampler sampler(generator);
  for (int64_t i = 0; i < swaps; ++i)
    std::swap(rows[i], rows[i + sampler.Next() % (swaps + 1 - i)]);
  c.set_output(0, Gather(c, c.input(0), order, /*axis=*/0, /*batch_dims=*/0));
}

void RandomShuffle(Call& c, SharedPhilox& stream) {
  ShuffleRows(c, stream.ReserveSamples(NumSwaps(c.input(0))));
}

}  // namespace

void DefineChoiceOps(OpTable& ops) {
  ops.Define(
         "Multinomial(logits: T, num_samples: int32) -> (output: output_dtype); seed: int = 0;"
         "seed2: int = 0; T: {real}; output_dtype: {index} = int64")
      .Stateful()
      .Shape(AllocateClasses)
      .Heavy()
      .CpuClass<SeededKernel<Multinomial>>();
  ops.Define(
         "StatelessMultinomial(logits: T, num_samples: int32, seed: Tseed) -> "
         "(output: output_dtype); T: {real}; Tseed: {index} = int64; output_dtype: {index} = int64")
      .Shape(AllocateClasses)
      .Heavy()
      .Cpu([](Call& c) { DrawClasses(c, PhiloxFromSeed(c.input(2))); });
  ops.Define("RandomShuffle(value: T) -> (output: T); seed: int = 0; seed2: int = 0; T: type")
      .Stateful()
      .Shape(kForwarded)
      .CpuClass<SeededKernel<RandomShuffle>>();
  ops.Define(
         "StatelessShuffle(value: T, key: uint64, counter: uint64, alg: int32) -> (output: T);"
         "T: type")
      .Shape(kForwarded)
      .Cpu(FromKey<ShuffleRows>);
}

}  // namespace headrace
