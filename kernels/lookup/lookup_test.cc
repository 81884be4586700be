#include "kernels/lookup/lookup.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "kernels/lookup/table.h"
#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

using ::testing::ElementsAre;

Tensor Ints(const std::vector<int64_t>& values) { return Tensor::Vector(values); }

TEST(LookupTable, ExportSkipsRemovedKeysAndReusesTheirRows) {
  LookupTable table({DType::kInt64, DType::kInt64, {}, /*is_mutable=*/true});
  table.Insert(Ints({1, 2, 3, 4}), Ints({10, 20, 30, 40}));
  table.Remove(Ints({1, 3, 99}));
  table.Insert(Ints({5, 2}), Ints({50, 21}));
  Tensor keys, values;
  table.Export(keys, values);
  EXPECT_THAT(Values<int64_t>(keys), ElementsAre(2, 5, 4));
  EXPECT_THAT(Values<int64_t>(values), ElementsAre(21, 50, 40));
}

TEST(LookupTable, AFailedInitializationCanBeRetried) {
  OpTester tester({DefineLookupOps});
  const Tensor table = tester.Run(
      "HashTableV2", {}, {{"key_dtype", DType::kInt64}, {"value_dtype", DType::kInt64}})[0];
  const std::vector<Tensor> query = {table, Ints({0, 1}), Tensor::Scalar<int64_t>(-1)};
  EXPECT_EQ(tester.Try("InitializeTableV2", {table, Ints({1, 1}), Ints({2, 3})}).code(),
            Code::kFailedPrecondition);
  EXPECT_EQ(tester.Try("LookupTableFindV2", query).code(), Code::kFailedPrecondition);
  tester.Run("InitializeTableV2", {table, Ints({1, 1}), Ints({2, 2})});
  EXPECT_THAT(Values<int64_t>(tester.Run("LookupTableFindV2", query)[0]), ElementsAre(-1, 2));
}

}  // namespace
}  // namespace headrace
