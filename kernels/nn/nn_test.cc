#include "kernels/nn/nn.h"

#include <cmath>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

using ::testing::ElementsAre;
using Sizes = std::vector<int64_t>;

// Small whole numbers, so that sums are exact in any order.
template <typename T = float>
Tensor Pattern(const Shape& shape) {
  std::vector<T> values(shape.num_elements());
  for (int64_t i = 0; i < std::ssize(values); ++i) values[i] = i * i / 3 % 7 - 3;
  return MakeTensor(shape, values);
}

std::vector<float> AsFloats(const Tensor& doubles) {
  return {doubles.flat<double>().begin(), doubles.flat<double>().end()};
}

Attrs With(Attrs attrs, std::string_view name, AttrValue value) {
  attrs.Set(name, std::move(value));
  return attrs;
}

class Nn : public ::testing::Test {
 protected:
  Tensor Run(std::string_view op, std::vector<Tensor> inputs, Attrs attrs = {}) {
    return tester_.Run(op, std::move(inputs), std::move(attrs))[0];
  }

  OpTester tester_{DefineNnOps};
  const Attrs same_ = {{"strides", Sizes{1, 1, 1, 1}}, {"padding", "SAME"}};
};

TEST_F(Nn, ProductsOfEverySizeMatchThePlainLoop) {
  for (const auto& [m, k, n] : {std::array{1, 1, 1}, {7, 5, 19}, {133, 130, 117}, {40, 300, 290}}) {
    const auto exact =
        Values<int32_t>(Run("MatMul", {Pattern<int32_t>({m, k}), Pattern<int32_t>({k, n})}));
    EXPECT_EQ(Values<float>(Run("MatMul", {Pattern({m, k}), Pattern({k, n})})),
              std::vector<float>(exact.begin(), exact.end()));
  }
}

TEST_F(Nn, EinsumTakesDiagonalsAndSums) {
  const Tensor x = MakeTensor<float>({2, 2}, {1, 2, 3, 4});
  EXPECT_THAT(Values<float>(Run("Einsum", {x}, {{"equation", "ii->"}})), ElementsAre(5));
  EXPECT_THAT(Values<float>(Run("Einsum", {x, x}, {{"equation", "ii,jk->ki"}})),
              ElementsAre(4, 16, 6, 24));
}

TEST_F(Nn, OneDnnAndPatchesGiveTheSameGroupedConvolution) {
  const Shape input = {2, 9, 11, 32}, filter = {3, 3, 16, 24};
  const Tensor weights = Pattern(filter);
  weights.Freeze();
  EXPECT_EQ(Values<float>(Run("Conv2D", {Pattern(input), weights}, same_)),
            AsFloats(Run("Conv2D", {Pattern<double>(input), Pattern<double>(filter)}, same_)));
}

TEST_F(Nn, FusedActivationsLetNanThrough) {
  Tensor input = Pattern({1, 16, 16, 16});
  input.mutable_flat<float>()[0] = NAN;
  for (const char* activation : {"Relu", "Relu6"}) {
    const Tensor output = Run("_HeadraceFusedConv2D", {input, Pattern({1, 1, 16, 16})},
                              With(With(same_, "activation", activation), "num_addends", 0));
    EXPECT_TRUE(std::isnan(output.flat<float>()[15]));
    EXPECT_THAT(output.flat<float>().subspan(16), ::testing::Each(::testing::Ge(0)));
  }
}

TEST_F(Nn, AnAddendMayStretchTheProduct) {
  const Tensor one = MakeTensor<float>({1, 1}, {1}), row = MakeTensor<float>({1, 2}, {1, 2});
  const Tensor sum =
      Run("_HeadraceFusedMatMul", {one, row, MakeTensor<float>({2, 1, 1}, {-2, 10})},
          {{"additions", AttrValue::List{"AddV2"}}, {"num_addends", 1}, {"activation", "Relu"}});
  EXPECT_EQ(sum.shape(), Shape({2, 1, 2}));
  EXPECT_THAT(Values<float>(sum), ElementsAre(0, 0, 11, 12));
}

TEST_F(Nn, PoolingLeavesPaddingOut) {
  const Tensor x = MakeTensor<float>({1, 1, 2, 1}, {-4, -2});
  const Attrs attrs = With(same_, "ksize", Sizes{1, 3, 2, 1});
  EXPECT_THAT(Values<float>(Run("MaxPool", {x}, attrs)), ElementsAre(-2, -2));
  EXPECT_THAT(Values<float>(Run("AvgPool", {x}, attrs)), ElementsAre(-3, -2));
}

TEST_F(Nn, AnArgmaxOutsideTheImageIsRefused) {
  const Tensor x = Pattern({1, 1, 1, 1});
  EXPECT_EQ(tester_
                .Try("MaxPoolGradWithArgmax", {x, x, MakeTensor<int64_t>({1, 1, 1, 1}, {1})},
                     With(same_, "ksize", Sizes{1, 1, 1, 1}))
                .code(),
            Code::kInvalidArgument);
}

}  // namespace
}  // namespace headrace
