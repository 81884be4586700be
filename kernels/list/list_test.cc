#include "kernels/list/list.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kernels/list/optional.h"
#include "kernels/list/tensor_list.h"
#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

using ::testing::ElementsAre;

class ListTest : public ::testing::Test {
 protected:
  Tensor Reserve(int32_t size) {
    return tester_.Run("TensorListReserve", {Tensor::Vector<int32_t>({}), Tensor::Scalar(size)},
                       {{"element_dtype", DType::kFloat}})[0];
  }
  Tensor Set(Tensor list, int32_t index, float value) {
    std::vector<Tensor> inputs = {Tensor(), Tensor::Scalar(index), Tensor::Scalar(value)};
    inputs[0] = std::move(list);
    return tester_.Run("TensorListSetItem", std::move(inputs))[0];
  }
  std::vector<float> Contents(const Tensor& list) {
    return Values<float>(tester_.Run("TensorListStack", {list, Tensor::Scalar(-1)},
                                     {{"element_dtype", DType::kFloat}})[0]);
  }

  OpTester tester_{DefineListOps};
};

TEST_F(ListTest, AnUnsharedListIsUpdatedInPlace) {
  Tensor list = Reserve(2);
  const VariantValue* before = list.scalar<Variant>().get();
  EXPECT_EQ(Set(std::move(list), 0, 1).scalar<Variant>().get(), before);
}

TEST_F(ListTest, ASharedListKeepsItsValue) {
  const Tensor list = Set(Reserve(2), 0, 1);
  EXPECT_THAT(Contents(Set(list, 1, 2)), ElementsAre(1, 2));
  EXPECT_THAT(Contents(Set(list.DeepCopy(), 1, 3)), ElementsAre(1, 3));
  EXPECT_THAT(Contents(list), ElementsAre(1, 0));
}

TEST_F(ListTest, AListSurvivesEncoding) {
  const VariantData data = Set(Reserve(3), 1, 5).scalar<Variant>().get()->Encode();
  EXPECT_THAT(Contents(Set(Tensor::Scalar(EncodedVariant(data)), 2, 6)), ElementsAre(0, 5, 6));
}

TEST_F(ListTest, DecodingDistrustsItsInput) {
  VariantData data = Reserve(2).scalar<Variant>().get()->Encode();
  data.metadata[1] = 9;  // The index of an unset element.
  EXPECT_THROW(TensorList::Decode(data), Error);
  data.metadata = "\xff";
  EXPECT_THROW(TensorList::Decode(data), Error);
}

TEST_F(ListTest, EndlessNestingIsRefusedBeforeItOverflowsTheStack) {
  Tensor nested = Reserve(0);
  const absl::Status status = Catch([&] {
    for (int i = 0; i < 1000; ++i) {
      nested = tester_.Run("OptionalFromValue", {nested})[0];
      nested = tester_.Run("TensorListFromTensor", {nested.Reshaped({1}), Tensor::Scalar(-1)})[0];
    }
  });
  EXPECT_EQ(status.code(), Code::kInvalidArgument);
}

}  // namespace
}  // namespace headrace
