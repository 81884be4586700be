#include "kernels/linalg/linalg.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numbers>

#include "kernels/linalg/fft_plan.h"
#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

using ::testing::ElementsAre;

TEST(FftPlan, MatchesTheDefinitionAtEveryLength) {
  for (int n = 1; n <= 130; ++n) {
    const FftPlan plan(n);
    std::vector<Complex128> signal(plan.work_size());
    for (int j = 0; j < n; ++j) signal[j] = {std::sin(j * j), std::cos(3 * j)};
    std::vector<Complex128> work = signal;
    const Complex128* spectrum = plan.Transform(work.data());
    for (int k = 0; k < n; ++k) {
      Complex128 sum = 0;
      for (int j = 0; j < n; ++j)
        sum += signal[j] * std::polar(1.0, -2 * std::numbers::pi * j * k / n);
      ASSERT_LT(std::abs(spectrum[k] - sum), 1e-10) << "length " << n << ", frequency " << k;
    }
  }
}

// A quadratic method would take minutes.
TEST(FftPlan, ServesALargePrimeLength) {
  const FftPlan plan(262139);
  std::vector<Complex128> work(plan.work_size(), 1);
  const Complex128* spectrum = plan.Transform(work.data());
  EXPECT_NEAR(spectrum[0].real(), 262139, 1e-6);
  EXPECT_NEAR(std::abs(spectrum[1000]), 0, 1e-6);
}

TEST(MatrixTriangularSolve, StretchesOneMatrixOverABatch) {
  OpTester tester({DefineLinalgOps});
  const std::vector<Tensor> out = tester.Run(
      "MatrixTriangularSolve",
      {MakeTensor<float>({2, 2}, {2, 99, 1, 1}), MakeTensor<float>({2, 2, 1}, {2, 3, 4, 2})});
  EXPECT_THAT(Values<float>(out[0]), ElementsAre(1, 2, 2, 0));
}

// TensorFlow leaves this solution uninitialized.
TEST(MatrixSolveLs, GivesZerosForNoEquations) {
  OpTester tester({DefineLinalgOps});
  const std::vector<Tensor> out = tester.Run(
      "MatrixSolveLs",
      {MakeTensor<float>({0, 2}, {}), MakeTensor<float>({0, 1}, {}), Tensor::Scalar(0.0)});
  EXPECT_THAT(Values<float>(out[0]), ElementsAre(0, 0));
}

TEST(MatrixInverse, RefusesASingularMatrix) {
  OpTester tester({DefineLinalgOps});
  EXPECT_EQ(tester.Try("MatrixInverse", {MakeTensor<float>({2, 2}, {1, 2, 2, 4})}).code(),
            Code::kInvalidArgument);
}

}  // namespace
}  // namespace headrace
