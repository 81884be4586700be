#include "kernels/sparse/sparse.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

using ::testing::ElementsAre;

Tensor Longs(const std::vector<int64_t>& values) { return Tensor::Vector(values); }

Tensor Pairs(const std::vector<int64_t>& values) {
  return MakeTensor({std::ssize(values) / 2, 2}, values);
}

class SparseTest : public ::testing::Test {
 protected:
  OpTester ops_{DefineSparseOps};
};

TEST_F(SparseTest, ToDenseChecksBoundsEvenWithoutValidation) {
  const auto run = [&](int64_t index) {
    return ops_.Try("SparseToDense",
                    {Longs({2, index}), Longs({3}), Tensor::Scalar(1.0F), Tensor::Scalar(0.0F)},
                    {{"validate_indices", false}});
  };
  EXPECT_TRUE(run(0).ok());
  EXPECT_EQ(run(3).code(), Code::kInvalidArgument);
  EXPECT_EQ(run(-1).code(), Code::kInvalidArgument);
}

TEST_F(SparseTest, FillEmptyRowsSortsByRowAndTellsWhereEntriesWent) {
  const auto out = ops_.Run("SparseFillEmptyRows", {Pairs({2, 1, 0, 3, 2, 0}), Longs({7, 8, 9}),
                                                    Longs({3, 4}), Tensor::Scalar<int64_t>(-1)});
  EXPECT_THAT(Values<int64_t>(out[0]), ElementsAre(0, 3, 1, 0, 2, 1, 2, 0));
  EXPECT_THAT(Values<int64_t>(out[1]), ElementsAre(8, -1, 7, 9));
  EXPECT_THAT(Values<bool>(out[2]), ElementsAre(false, true, false));
  EXPECT_THAT(Values<int64_t>(out[3]), ElementsAre(2, 0, 3));
}

TEST_F(SparseTest, SegmentSumOfHalvesDoesNotStallWhereHalvesWould) {
  const Tensor zeros = Tensor::Zeros(DType::kInt32, {4096});
  const Tensor table = MakeTensor<Half>({1}, {Half(1)});
  const Tensor sum = ops_.Run("SparseSegmentSum", {table, zeros, zeros})[0];
  EXPECT_EQ(static_cast<float>(sum.scalar<Half>()), 4096);
}

TEST_F(SparseTest, SparseGradientCostsOnlyTheRowsThatWereUsed) {
  const auto out = ops_.Run("SparseSegmentMeanGradV2",
                            {Tensor::Vector<float>({6, 1}), Longs({2'000'000'000, 5, 5}),
                             Longs({0, 0, 1}), Tensor::Scalar(2'000'000'001)});
  EXPECT_THAT(Values<float>(out[0]), ElementsAre(4, 3));
  EXPECT_THAT(Values<int64_t>(out[1]), ElementsAre(5, 2'000'000'000));
}

TEST_F(SparseTest, IntegerDivisionNeverTraps) {
  const int64_t lowest = std::numeric_limits<int64_t>::min();
  const auto inputs = [&](int64_t divisor) {
    return std::vector{Pairs({0, 0}), Longs({lowest}), Longs({1, 1}), Longs({divisor})};
  };
  EXPECT_THAT(Values<int64_t>(ops_.Run("SparseDenseCwiseDiv", inputs(-1))[0]), ElementsAre(lowest));
  EXPECT_EQ(ops_.Try("SparseDenseCwiseDiv", inputs(0)).code(), Code::kInvalidArgument);
}

TEST_F(SparseTest, ATensorLeavesTheMapOnlyOnce) {
  const Tensor handle =
      ops_.Run("AddSparseToTensorsMap", {Pairs({0, 1}), Longs({5}), Longs({2, 2})},
               {{"shared_name", "map"}})[0]
          .Reshaped({1});
  const Attrs attrs = {{"shared_name", "map"}, {"dtype", DType::kInt64}};
  const auto out = ops_.Run("TakeManySparseFromTensorsMap", {handle}, attrs);
  EXPECT_THAT(Values<int64_t>(out[0]), ElementsAre(0, 0, 1));
  EXPECT_THAT(Values<int64_t>(out[2]), ElementsAre(1, 2, 2));
  EXPECT_EQ(ops_.Try("TakeManySparseFromTensorsMap", {handle}, attrs).code(),
            Code::kInvalidArgument);
}

TEST_F(SparseTest, RaggedSplitsMustMatchTheValues) {
  for (const Tensor& splits : {Longs({}), Longs({1, 2}), Longs({0, 3}), Longs({0, 5, 2})}) {
    EXPECT_EQ(ops_.Try("RaggedTensorToSparse", {splits, Longs({1, 2})}).code(),
              Code::kInvalidArgument);
  }
}

}  // namespace
}  // namespace headrace
