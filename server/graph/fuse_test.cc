#include "server/graph/fuse.h"

#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/testing/test_graph.h"

namespace headrace {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;
using Sizes = std::vector<int64_t>;

class Fusion : public ::testing::Test {
 protected:
  Endpoint Input() { return Add("Placeholder", {}, {{"dtype", DType::kFloat}}); }

  template <typename T = float>
  Endpoint Constant(const Shape& shape, const std::vector<T>& values) {
    return {graph_.Add(MakeConstant(TestOps(), "c", Tensor::Vector(values).Reshaped(shape)))};
  }

  Endpoint Add(std::string_view op, std::vector<Endpoint> inputs, Attrs attrs = {}) {
    attrs.Set("T", DType::kFloat);
    Node node = MakeNode(TestOps(), op, absl::StrCat("the_", op), std::move(attrs));
    node.inputs = std::move(inputs);
    return {graph_.Add(std::move(node))};
  }

  // Two channels, with the weights 1 and 2.
  Endpoint Product() { return Add("MatMul", {Input(), Constant({1, 2}, {1, 2})}); }

  // Returns the ops that are left, apart from inputs and constants.
  std::vector<std::string> FuseFor(std::initializer_list<Endpoint> results) {
    for (const Endpoint result : results) graph_[result.node].is_root = true;
    Fuse(graph_, TestOps());
    RemoveUnusedNodes(graph_);
    std::vector<std::string> ops;
    for (const Node& node : graph_.nodes) {
      if (!node.inputs.empty()) ops.push_back(node.op());
    }
    return ops;
  }

  const Node& Result() const { return *std::ranges::find_if(graph_.nodes, &Node::is_root); }
  std::span<const float> ConstantInput(int i) const {
    return graph_.ConstantAt(Result().inputs[i])->flat<float>();
  }

  Graph graph_;
};

TEST_F(Fusion, ScalesAndShiftsEndUpInTheWeightsAndOneBias) {
  const Endpoint shifted = Add("Sub", {Product(), Constant({2}, {1, 2})});
  const Endpoint scaled = Add("Mul", {Constant({1, 2}, {10, 100}), shifted});
  const Endpoint result = Add("Relu", {Add("AddV2", {scaled, Constant({}, {5})})});
  ASSERT_THAT(FuseFor({result}), ElementsAre("_HeadraceFusedMatMul"));
  EXPECT_EQ(Result().name(), "the_Relu");
  EXPECT_EQ(Result().info->attr<std::string>("activation"), "Relu");
  EXPECT_THAT(ConstantInput(1), ElementsAre(10, 200));
  EXPECT_THAT(ConstantInput(2), ElementsAre(-5, -195));
}

TEST_F(Fusion, AScaleThatChangesTheShapeStays) {
  const Endpoint result = Add("Mul", {Product(), Constant({1, 1, 2}, {3, 4})});
  EXPECT_THAT(FuseFor({result}), ElementsAre("MatMul", "Mul"));
}

TEST_F(Fusion, OnlyOneOfTwoProductsTakesTheirSum) {
  const Endpoint result = Add("Relu", {Add("AddV2", {Product(), Product()})});
  EXPECT_THAT(FuseFor({result}), UnorderedElementsAre("MatMul", "_HeadraceFusedMatMul"));
}

TEST_F(Fusion, AChainEndsAtAResultThatIsNeededElsewhere) {
  const Endpoint sum = Add("BiasAdd", {Product(), Input()});
  EXPECT_THAT(FuseFor({Add("Relu", {sum}), Add("Neg", {sum})}),
              ElementsAre("_HeadraceFusedMatMul", "Relu", "Neg"));
}

TEST_F(Fusion, AChainStaysOnItsDeviceAndDoesNotWaitForAnother) {
  const DeviceInfo other = {};
  const Endpoint relu = Add("Relu", {Product()}), remote = Input();
  graph_[relu.node].device = graph_[remote.node].device = &other;
  EXPECT_THAT(FuseFor({relu, Add("AddV2", {Product(), remote})}),
              ElementsAre("MatMul", "Relu", "MatMul", "AddV2"));
}

TEST_F(Fusion, ControlInputsSurvive) {
  const Endpoint scale = Constant({}, {2}), scaled = Add("Mul", {Product(), scale});
  const int first = Input().node, second = Input().node;
  graph_[scale.node].controls = {first};
  graph_[scaled.node].controls = {second};
  ASSERT_THAT(FuseFor({scaled}), ElementsAre("_HeadraceFusedMatMul"));
  EXPECT_EQ(Result().controls.size(), 2);
}

TEST_F(Fusion, APadBecomesTheConvolutionsOwn) {
  const Endpoint padded =
      Add("Pad", {Input(), Constant<int32_t>({4, 2}, {0, 0, 1, 2, 3, 4, 0, 0})});
  const Endpoint result =
      Add("Conv2D", {padded, Input()}, {{"strides", Sizes{1, 1, 1, 1}}, {"padding", "VALID"}});
  ASSERT_THAT(FuseFor({result}), ElementsAre("_HeadraceFusedConv2D"));
  EXPECT_EQ(Result().info->attr<Sizes>("explicit_paddings"), (Sizes{0, 0, 1, 2, 3, 4, 0, 0}));
}

}  // namespace
}  // namespace headrace
