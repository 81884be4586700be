#include "kernels/state/state.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kernels/core/variable.h"
#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Too large to live inside a Tensor object.
constexpr int64_t kSize = 100;

Tensor Filled(float value) { return Tensor::Vector(std::vector<float>(kSize, value)); }

class StateTest : public ::testing::Test {
 protected:
  Tensor Create(std::string_view op, std::string name) {
    return tester_.Run(op, {},
                       {{"dtype", DType::kFloat},
                        {"shape", PartialShape(Shape{kSize})},
                        {"shared_name", std::move(name)}})[0];
  }
  Tensor Read(const Tensor& handle) {
    return tester_.Run("ReadVariableOp", {handle}, {{"dtype", DType::kFloat}})[0];
  }
  void AddToFirst(const Tensor& handle) {
    tester_.Run("ResourceScatterAdd", {handle, Tensor::Vector<int32_t>({0}), Tensor::Scalar(1.0F)});
  }

  OpTester tester_{DefineStateOps};
};

TEST_F(StateTest, RefReadersSeeLaterUpdatesButTheSourceDoesNot) {
  const Tensor ref = Create("VariableV2", "v");
  const Tensor source = Filled(1);
  tester_.Run("Assign", {ref, source});
  const Tensor alias = ReadRef(ref);
  tester_.Run("AssignAdd", {ref, Filled(2)});
  EXPECT_THAT(Values<float>(alias), Each(3));
  tester_.Run("Assign", {ref, Filled(7)});
  EXPECT_THAT(Values<float>(alias), Each(7));
  EXPECT_THAT(Values<float>(source), Each(1));
}

TEST_F(StateTest, ResourceReadersKeepTheirSnapshot) {
  const Tensor handle = Create("VarHandleOp", "v");
  tester_.Run("AssignVariableOp", {handle, Filled(1)});
  const Tensor snapshot = Read(handle);
  AddToFirst(handle);
  EXPECT_THAT(Values<float>(snapshot), Each(1));
  EXPECT_EQ(Values<float>(Read(handle))[0], 2);
}

TEST_F(StateTest, SparseUpdatesDoNotCopyTheTable) {
  const Tensor handle = Create("VarHandleOp", "v");
  tester_.Run("AssignVariableOp", {handle, Filled(1)});
  AddToFirst(handle);
  const void* memory = Read(handle).data();
  AddToFirst(handle);
  EXPECT_EQ(Read(handle).data(), memory);
}

TEST_F(StateTest, ReadingAMissingVariableNamesIt) {
  const absl::Status status =
      tester_.Try("ReadVariableOp", {Create("VarHandleOp", "weights")}, {{"dtype", DType::kFloat}});
  EXPECT_EQ(status.code(), Code::kFailedPrecondition);
  EXPECT_THAT(status.message(), HasSubstr("weights"));
}

TEST_F(StateTest, AnAnonymousVariableLastsAsLongAsItsOwningHandle) {
  Tensor owner = Create("VarHandleOp", "cd2c89b7-88b7-44c8-ad83-06c2a9158347");
  tester_.Run("AssignVariableOp", {owner, Filled(4)});
  ResourceHandle returned = HandleOf(owner);
  returned.owned = nullptr;
  EXPECT_THAT(Values<float>(Read(HandleTensor(returned))), Each(4));
  owner.Reset();
  EXPECT_THAT(Values<bool>(tester_.Run("VarIsInitializedOp", {HandleTensor(returned)})[0]),
              ElementsAre(false));
}

TEST_F(StateTest, ABadIndexLeavesTheVariableUntouched) {
  const Tensor ref = Create("VariableV2", "v");
  tester_.Run("Assign", {ref, Filled(1)});
  const Tensor indices = Tensor::Vector<int64_t>({0, kSize});
  EXPECT_EQ(tester_.Try("ScatterUpdate", {ref, indices, Tensor::Scalar(9.0F)}).code(),
            Code::kInvalidArgument);
  EXPECT_THAT(Values<float>(ReadRef(ref)), Each(1));
}

TEST_F(StateTest, TheLastOfRepeatedUpdatesWinsOnSeveralThreads) {
  constexpr int64_t kRows = 70, kWidth = 256, kUpdates = 100 * kRows;
  std::vector<int32_t> indices;
  std::vector<float> updates;
  for (int i = 0; i < kUpdates; ++i) {
    indices.push_back(i % kRows);
    const int64_t round = i / kRows;
    updates.insert(updates.end(), kWidth, static_cast<float>(round));
  }
  const Tensor result =
      tester_.Run("TensorScatterUpdate",
                  {Tensor::Zeros(DType::kFloat, {kRows, kWidth}),
                   MakeTensor({kUpdates, 1}, indices), MakeTensor({kUpdates, kWidth}, updates)})[0];
  EXPECT_THAT(Values<float>(result), Each(99));
}

}  // namespace
}  // namespace headrace
