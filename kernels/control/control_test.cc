#include "kernels/control/control.h"

#include "gtest/gtest.h"
#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

TEST(Assert, ReportsAtMostSummarizeElements) {
  OpTester tester({DefineControlOps});
  const Tensor data = MakeTensor<int32_t>({2, 2}, {1, 2, 3, 4});
  EXPECT_TRUE(tester.Try("Assert", {Tensor::Scalar(true), data}).ok());
  EXPECT_EQ(tester.Try("Assert", {Tensor::Scalar(false), data}).message(),
            "assertion failed: [[1 2][3...]]");
}

TEST(ToBool, TestsAScalarsValueAndOtherTensorsSize) {
  OpTester tester({DefineControlOps});
  const auto truth = [&](const Tensor& x) { return tester.Run("ToBool", {x})[0].scalar<bool>(); };
  EXPECT_FALSE(truth(Tensor::Scalar(0.0F)));
  EXPECT_FALSE(truth(Tensor::Scalar(std::string())));
  EXPECT_TRUE(truth(Tensor::Scalar(int64_t{-1})));
  EXPECT_TRUE(truth(Tensor::Vector<int32_t>({0})));
  EXPECT_FALSE(truth(Tensor::Vector<int32_t>({})));
}

TEST(Abort, FailsItsStepOnly) {
  EXPECT_EQ(OpTester({DefineControlOps}).Try("Abort", {}).code(), Code::kAborted);
}

}  // namespace
}  // namespace headrace
