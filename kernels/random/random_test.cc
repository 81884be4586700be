#include "kernels/random/random.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>

#include "kernels/random/philox.h"
#include "kernels/random/philox_simd.h"
#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

using ::testing::ElementsAre;

// From the known-answer tests published with the algorithm.
TEST(Philox, GivesThePublishedBlocks) {
  EXPECT_THAT(Philox(0, 0).Next(), ElementsAre(0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8));
  EXPECT_THAT(Philox(0x299F31D0A4093822, 0x85A308D3243F6A88, 0x0370734413198A2E).Next(),
              ElementsAre(0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1));
}

TEST(Philox, BulkSamplesMatchSingleOnesAcrossCarries) {
  for (const uint64_t counter : {uint64_t{0xFFFFFFF0}, std::numeric_limits<uint64_t>::max() - 20}) {
    Philox bulk(0x123456789ABCDEF, counter, 7);
    PhiloxSampler single(bulk);
    std::vector<uint32_t> samples(148);
    GenerateSamples(bulk, 37, samples.data());
    for (const uint32_t sample : samples) ASSERT_EQ(sample, single.Next());
    EXPECT_EQ(bulk.Next()[0], single.Next());
  }
}

TEST(PhiloxSampler, SkippingEqualsDrawing) {
  PhiloxSampler skipping(Philox(1, 2)), drawing(Philox(1, 2));
  for (int count = 0; count < 12; ++count) {
    skipping.Skip(count);
    for (int i = 0; i < count; ++i) drawing.Next();
    ASSERT_EQ(skipping.Next(), drawing.Next());
  }
}

TEST(RandomUniform, RepeatsOnlyWhenSeeded) {
  OpTester tester({DefineRandomOps});
  const auto draw = [&](int seed) {
    return Values<float>(tester.Run("RandomUniform", {Tensor::Vector<int32_t>({8})},
                                    {{"dtype", DType::kFloat}, {"seed", seed}})[0]);
  };
  EXPECT_EQ(draw(1), draw(1));
  EXPECT_NE(draw(0), draw(0));
}

TEST(RandomPoisson, EndsForRatesThatNoSampleCanMeet) {
  OpTester tester({DefineRandomOps});
  const Tensor rates = Tensor::Vector<double>({1e30, std::numeric_limits<double>::quiet_NaN()});
  const std::vector<Tensor> out = tester.Run(
      "RandomPoissonV2", {Tensor::Vector<int32_t>({}), rates}, {{"dtype", DType::kInt32}});
  EXPECT_EQ(Values<int32_t>(out[0])[0], std::numeric_limits<int32_t>::max());
}

TEST(CandidateSampler, RefusesMoreUniqueClassesThanHaveWeight) {
  OpTester tester({DefineRandomOps});
  const absl::Status status =
      tester.Try("FixedUnigramCandidateSampler", {MakeTensor<int64_t>({1, 1}, {0})},
                 {{"num_true", 1},
                  {"num_sampled", 2},
                  {"unique", true},
                  {"range_max", 3},
                  {"unigrams", std::vector<float>{1, 0, 0}}});
  EXPECT_EQ(status.code(), Code::kInvalidArgument);
}

}  // namespace
}  // namespace headrace
