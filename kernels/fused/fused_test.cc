#include "kernels/fused/fused.h"

#include <cmath>
#include <random>

#include "gtest/gtest.h"
#include "kernels/math/math.h"
#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

TEST(Fused, GivesTheVeryBitsOfTheSeparateOpsForAnyShapes) {
  OpTester tester({DefineMathOps, DefineFusedOps});
  OpTable table;
  DefineMathOps(table);
  DefineFusedOps(table);
  const std::vector<AttrDef>& attrs = table.Get("_HeadraceElementwise").signature.attrs;
  const AttrValue::List& fusable = std::ranges::find(attrs, "ops", &AttrDef::name)->allowed;
  const std::vector<std::vector<Shape>> families = {
      {{}}, {{3}, {}}, {{0, 2}, {}}, {{70, 301}, {}}, {{9, 70}, {9, 1}, {70}, {1, 1, 1}, {}}};
  for (int seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    const std::vector<Shape>& shapes = families[seed % families.size()];
    std::vector<Tensor> values, inputs;
    for (int i = 0; i < 3; ++i) {
      Tensor& value = values.emplace_back(DType::kFloat, shapes[random() % shapes.size()]);
      for (float& x : value.mutable_flat<float>()) x = std::normal_distribution(1.F)(random);
      inputs.push_back(value.DeepCopy());  // Unshared, so that it may be overwritten.
    }
    std::vector<std::string> ops;
    std::vector<int64_t> operands;
    for (int i = 0; i < 1 + seed % 12; ++i) {
      const std::string& op = ops.emplace_back(
          *fusable[random() % (i % 2 == 0 ? fusable.size() : 8)].TryAs<std::string>());
      const bool is_binary = table.Get(op).signature.inputs.size() == 2;
      const auto x = static_cast<int64_t>(random() % values.size());
      const auto y = is_binary ? std::ssize(values) - 1 : x;
      operands.insert(operands.end(), {x, y});
      std::vector<Tensor> arguments = {values[x], values[y]};
      arguments.resize(is_binary ? 2 : 1);
      values.push_back(tester.Run(op, arguments)[0]);
    }
    const Tensor got = tester.Run("_HeadraceElementwise", std::move(inputs),
                                  {{"ops", ops}, {"operands", operands}})[0];
    ASSERT_EQ(got.shape(), values.back().shape()) << "seed " << seed;
    ASSERT_TRUE(std::ranges::equal(
        got.flat<float>(), values.back().flat<float>(),
        [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); }))
        << "seed " << seed;
  }
}

TEST(Fused, OperandsThatPointAheadAreRefused) {
  OpTester tester({DefineFusedOps});
  const Attrs attrs = {{"ops", std::vector<std::string>{"Mul"}},
                       {"operands", std::vector<int64_t>{0, 1}}};
  EXPECT_EQ(tester.Try("_HeadraceElementwise", {Tensor::Scalar(1.F)}, attrs).code(),
            Code::kInvalidArgument);
}

}  // namespace
}  // namespace headrace
