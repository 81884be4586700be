#include "kernels/math/math.h"

#include <cmath>
#include <numeric>

#include "gtest/gtest.h"
#include "kernels/math/accumulate.h"
#include "kernels/math/broadcast.h"
#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

class MathTest : public testing::Test {
 protected:
  Tensor Run(std::string_view op, std::vector<Tensor> inputs) {
    return tester_.Run(op, std::move(inputs))[0];
  }

  OpTester tester_{DefineMathOps};
};

// 0, 1, 2, ...
template <typename T>
Tensor Count(const Shape& shape) {
  std::vector<T> values(shape.num_elements());
  std::iota(values.begin(), values.end(), 0);
  return MakeTensor(shape, values);
}

// Where element i of a broadcast result comes from.
int64_t Source(const Shape& from, const Shape& to, int64_t i) {
  const std::vector<int64_t> strides = BroadcastStrides(from, to);
  int64_t offset = 0;
  for (int axis = to.rank() - 1; axis >= 0; i /= to.dim(axis--)) {
    offset += i % to.dim(axis) * strides[axis];
  }
  return offset;
}

TEST_F(MathTest, BroadcastingMatchesTheStridesForLongAndShortRows) {
  const std::vector<std::pair<Shape, Shape>> pairs = {
      {{3, 1, 70}, {9, 1}}, {{700, 1}, {3}}, {{}, {1500}}, {{2, 1, 3, 1, 5}, {4, 1, 6, 1}},
      {{3, 1}, {1, 30011}}, {{0, 1}, {4}}};
  for (const auto& [x, y] : pairs) {
    const Tensor floats = Run("Sub", {Count<float>(x), Count<float>(y)});
    const Tensor ints = Run("Sub", {Count<int64_t>(x), Count<int64_t>(y)});
    const Shape shape = BroadcastShapes(x, y);
    ASSERT_EQ(floats.shape(), shape);
    for (int64_t i = 0; i < shape.num_elements(); ++i) {
      const int64_t expected = Source(x, shape, i) - Source(y, shape, i);
      ASSERT_EQ(floats.flat<float>()[i], expected) << x.ToString() << " at " << i;
      ASSERT_EQ(ints.flat<int64_t>()[i], expected) << x.ToString() << " at " << i;
    }
  }
}

TEST_F(MathTest, VectorFunctionsAreAccurateOverTheWholeRange) {
  std::vector<float> x = {0, INFINITY, -INFINITY, NAN, 1, -1};
  for (int i = -1200; i <= 1200; ++i) {
    x.insert(x.end(), {i / 97.0F, i / 11.0F, std::exp2(i / 10.0F), -std::exp2(i / 10.0F)});
  }
  const std::vector<std::pair<const char*, double (*)(double)>> functions = {
      {"Exp", exp},
      {"Log", log},
      {"Log1p", log1p},
      {"Sin", sin},
      {"Cos", cos},
      {"Tanh", tanh},
      {"Erf", erf},
      {"Erfc", erfc},
      {"Rsqrt", [](double v) { return 1 / std::sqrt(v); }},
      {"Sigmoid", [](double v) { return 1 / (1 + std::exp(-v)); }},
      {"Softplus", [](double v) { return v > 40 ? v : std::log1p(std::exp(v)); }}};
  for (const auto& [op, exact] : functions) {
    const std::vector<float> y = Values<float>(Run(op, {Tensor::Vector(x)}));
    for (size_t i = 0; i < x.size(); ++i) {
      const auto expected = static_cast<float>(exact(x[i]));
      // Without fused multiply-add, Erfc's tail keeps the rounding error of x^2.
      const double margin = (op == std::string("Erfc") ? 5e-6 : 1e-6) * std::abs(expected) + 2e-38;
      ASSERT_TRUE(std::isfinite(expected) ? std::abs(y[i] - expected) <= margin
                  : std::isnan(expected)  ? std::isnan(y[i])
                                          : y[i] == expected)
          << op << "(" << x[i] << ") is " << y[i] << ", not " << expected;
    }
  }
}

TEST_F(MathTest, LongFloatSumsDoNotDrift) {
  const Tensor tenths = MakeTensor({1 << 20, 2}, std::vector<float>(1 << 21, 0.1F));
  EXPECT_NEAR(Run("Mean", {tenths, Tensor::Vector<int32_t>({0, 1})}).scalar<float>(), 0.1, 1e-6);
  EXPECT_NEAR(Run("Mean", {tenths, Tensor::Scalar<int32_t>(0)}).flat<float>()[1], 0.1, 1e-6);
}

TEST_F(MathTest, IntegerDivisionNeverTraps) {
  const Tensor lowest = Tensor::Scalar<int32_t>(INT32_MIN), minus_one = Tensor::Scalar<int32_t>(-1);
  EXPECT_EQ(Run("FloorDiv", {lowest, minus_one}).scalar<int32_t>(), INT32_MIN);
  EXPECT_EQ(Run("FloorMod", {lowest, minus_one}).scalar<int32_t>(), 0);
  EXPECT_EQ(tester_.Try("Div", {lowest, Tensor::Scalar<int32_t>(0)}).code(),
            Code::kInvalidArgument);
}

TEST_F(MathTest, ZetaOfAFarNegativeOffsetEnds) {
  const Tensor sum = Run("Zeta", {Tensor::Scalar(2.0), Tensor::Scalar(0.5 - 1e14)});
  EXPECT_NEAR(sum.scalar<double>(), M_PI * M_PI, 1e-9);
}

TEST_F(MathTest, ASharedInputIsNotOverwritten) {
  const Tensor x = Count<float>({100});
  EXPECT_EQ(Run("AddN", {x, x, x}).flat<float>()[99], 297);
  EXPECT_EQ(Run("Mul", {x, Tensor::Scalar(2.0F)}).flat<float>()[99], 198);
  EXPECT_EQ(x.flat<float>()[99], 99);
}

TEST(Accumulate, WorksInPlaceAndChecksSizes) {
  Tensor total = Tensor::Vector<Half>({Half(1), Half(2)});
  AddInto(total, Tensor::Vector<Half>({Half(10), Half(20)}));
  SubtractFrom(total, Tensor::Vector<Half>({Half(0.5), Half(1)}));
  EXPECT_EQ(static_cast<float>(total.flat<Half>()[0]), 10.5);
  EXPECT_EQ(static_cast<float>(total.flat<Half>()[1]), 21);
  EXPECT_THROW(AddInto(total, Tensor::Scalar(Half(1))), Error);
}

}  // namespace
}  // namespace headrace
