#include "kernels/array/array.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <numeric>

#include "kernels/array/concat.h"
#include "kernels/array/strided_copy.h"
#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

template <typename T>
Tensor Counting(const Shape& shape) {
  std::vector<T> values(shape.num_elements());
  std::iota(values.begin(), values.end(), 0);
  return MakeTensor(shape, values);
}

Tensor Int64s(const std::vector<int64_t>& values) { return Tensor::Vector(values); }

template <typename T>
void ExpectReadMatchesNaiveLoop(ThreadPool& pool, const Shape& shape, const StridedView& view) {
  const Tensor from = Counting<T>(shape);
  const Tensor result = ReadView(&pool, from, view);
  for (int64_t i = 0; i < result.num_elements(); ++i) {
    int64_t position = view.offset;
    int64_t rest = i;
    for (int axis = view.rank() - 1; axis >= 0; rest /= view.sizes[axis--]) {
      position += rest % view.sizes[axis] * view.strides[axis];
    }
    ASSERT_EQ(result.raw<T>()[i], from.raw<T>()[position]) << "element " << i;
  }
}

TEST(StridedCopy, MatchesANaiveLoopAcrossTilesAndThreads) {
  ThreadPool pool(2);
  const Shape shape = {3, 131, 277};
  const StridedView whole(shape);
  for (const StridedView& view :
       {whole.Permuted(IntList{0, 2, 1}), whole.Permuted(IntList{2, 1, 0}),
        whole.Permuted(IntList{1, 0, 2}), whole.Narrowed(2, 275, 90, -3), whole.Narrowed(2, 5, 2),
        whole.Narrowed(2, 7, 100, 0)}) {
    ExpectReadMatchesNaiveLoop<uint8_t>(pool, shape, view);
    ExpectReadMatchesNaiveLoop<uint16_t>(pool, shape, view);
    ExpectReadMatchesNaiveLoop<float>(pool, shape, view);
    ExpectReadMatchesNaiveLoop<int64_t>(pool, shape, view);
  }
}

TEST(ArrayOps, ASliceOfWholeRowsSharesItsInput) {
  OpTester ops({DefineArrayOps});
  const Tensor x = Counting<float>({8, 100});
  const Tensor rows = ops.Run("Slice", {x, Int64s({2, 0}), Int64s({3, -1})})[0];
  EXPECT_EQ(rows.shape(), Shape({3, 100}));
  EXPECT_EQ(rows.raw<float>(), x.raw<float>() + 200);
}

TEST(ArrayOps, AnUpdateLeavesASharedInputAlone) {
  OpTester ops({DefineArrayOps});
  const Tensor x = Counting<int64_t>({5});
  const Tensor updated =
      ops.Run("TensorStridedSliceUpdate", {x, Int64s({4}), Int64s({-9}), Int64s({-1}), x})[0];
  EXPECT_THAT(Values<int64_t>(updated), ElementsAre(4, 3, 2, 1, 0));
  EXPECT_THAT(Values<int64_t>(x), ElementsAre(0, 1, 2, 3, 4));
}

TEST(ArrayOps, ExtremeStridesTakeOneElement) {
  OpTester ops({DefineArrayOps});
  const auto slice = [&](int64_t step) {
    return Values<float>(
        ops.Run("StridedSlice", {Counting<float>({3, 2}), Int64s({0}), Int64s({0}), Int64s({step})},
                {{"begin_mask", 1}, {"end_mask", 1}})[0]);
  };
  EXPECT_THAT(slice(std::numeric_limits<int64_t>::max()), ElementsAre(0, 1));
  EXPECT_THAT(slice(std::numeric_limits<int64_t>::min()), ElementsAre(4, 5));
}

TEST(ArrayOps, SizesThatOverflowAreRefused) {
  OpTester ops({DefineArrayOps});
  const Tensor x = Counting<float>({4});
  constexpr int64_t kHuge = int64_t{1} << 62;
  EXPECT_EQ(ops.Try("Tile", {x, Int64s({kHuge})}).code(), Code::kInvalidArgument);
  EXPECT_EQ(ops.Try("Pad", {x, Int64s({kHuge, kHuge}).Reshaped({1, 2})}).code(),
            Code::kInvalidArgument);
}

TEST(ArrayOps, GatherNamesTheBadIndex) {
  OpTester ops({DefineArrayOps});
  EXPECT_THAT(ops.Try("Gather", {Counting<float>({2}), Int64s({5})}).message(),
              HasSubstr("indices[0] = 5 is not in [0, 2)"));
}

TEST(ArrayOps, SegmentOpsWithACountKeepTrailingEmptySegments) {
  OpTester ops({DefineArrayOps});
  const auto reduce = [&](std::string_view op) {
    return Values<int32_t>(
        ops.Run(op, {Tensor::Vector<int32_t>({2, 3}), Int64s({0, 0}), Tensor::Scalar(2)})[0]);
  };
  EXPECT_THAT(reduce("SegmentSumV2"), ElementsAre(5, 0));
  EXPECT_THAT(reduce("SegmentProdV2"), ElementsAre(6, 1));
  EXPECT_THAT(reduce("SegmentMaxV2"), ElementsAre(3, std::numeric_limits<int32_t>::min()));
  EXPECT_THAT(reduce("SegmentMinV2"), ElementsAre(2, std::numeric_limits<int32_t>::max()));
}

TEST(StackPadded, FillsWhatThePartsLeaveFree) {
  const std::vector<Tensor> parts = {Counting<int32_t>({1, 2}), Counting<int32_t>({2, 1})};
  EXPECT_THAT(Values<int32_t>(StackPadded(parts, {2, 2}, Tensor::Scalar(9))),
              ElementsAre(0, 1, 9, 9, 0, 9, 1, 9));
  EXPECT_THROW(StackPadded(parts, {2, 1}, Tensor::Scalar(9)), Error);
}

}  // namespace
}  // namespace headrace
