// Each pass of the optimizer, alone and with the others, must leave a graph's results as they were.
#include <future>
#include <random>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/exec/executor.h"
#include "server/graph/function_graph.h"
#include "server/graph/fuse.h"
#include "server/graph/optimize.h"
#include "server/testing/test_graph.h"

namespace headrace {
namespace {

constexpr int64_t kSize = 5;

Tensor RandomTensor(std::mt19937& random, const Shape& shape) {
  Tensor tensor(DType::kFloat, shape);
  for (float& x : tensor.mutable_flat<float>()) x = std::uniform_real_distribution(-1., 1.)(random);
  return tensor;
}

// Square matrices that are computed from each other and from constants, mostly in chains.
class RandomNetwork {
 public:
  RandomNetwork(TestGraph& g, std::mt19937& random, Outs inputs)
      : g_(g), random_(random), values_(std::move(inputs)) {}

  Outs Grow(int count) {
    for (int i = 0; i < count; ++i) values_.push_back(Next());
    return {values_.back(), Any()};
  }

 private:
  bool OneIn(unsigned n) { return random_() % n == 0; }
  template <typename T>
  T Pick(std::initializer_list<T> choices) {
    return choices.begin()[random_() % choices.size()];
  }
  Out Any() { return values_[random_() % values_.size()]; }
  Out Recent() { return OneIn(5) ? Any() : values_.back(); }
  Outs Controls() { return OneIn(8) ? Outs{Any()} : Outs{}; }
  Out Constant(const Shape& shape) { return g_.Const(RandomTensor(random_, shape), Controls()); }
  Out Operand() {
    return OneIn(3) ? Any() : Constant(Pick<Shape>({{}, {kSize}, {kSize, 1}, {kSize, kSize}}));
  }

  Out Next() {
    const Out x = Recent();
    switch (random_() % 8) {
      case 0:
      case 1:
        return g_.Op("MatMul", {x, OneIn(3) ? Any() : Constant({kSize, kSize})},
                     {{"transpose_b", OneIn(2)}}, Controls());
      case 2:
        return g_.Op("BiasAdd", {x, Constant({kSize})}, {}, Controls());
      case 3:
      case 4: {
        const char* op = Pick({"AddV2", "Sub", "Mul", "Maximum"});
        return g_.Op(op, OneIn(3) ? Outs{Operand(), x} : Outs{x, Operand()}, {}, Controls());
      }
      case 5:
        return g_.Op(Pick({"Relu", "Relu6", "Tanh", "Sigmoid", "Neg", "Erf"}), {x}, {}, Controls());
      case 6:
        return g_.Op(Pick({"Identity", "StopGradient"}), {x}, {}, Controls());
      default:
        return g_.Op("Tanh", {Constant({kSize, kSize})});
    }
  }

  TestGraph& g_;
  std::mt19937& random_;
  Outs values_;
};

class OptimizerTest : public testing::Test {
 protected:
  std::vector<float> Evaluate(const Graph& graph, const Tensor& input) {
    KernelCache kernels;
    std::promise<std::vector<float>> elements;
    const auto collect = [&](const absl::Status& status, const std::vector<Tensor>& results) {
      EXPECT_TRUE(status.ok()) << status;
      std::vector<float> all;
      for (size_t i = 0; status.ok() && i < results.size(); ++i) {
        std::ranges::copy(results[i].flat<float>(), std::back_inserter(all));
      }
      elements.set_value(all);
    };
    std::make_shared<Executor>(graph, "CPU", kernels)
        ->Start({.context = host_, .args = {input}, .done = collect}, Lender::kCaller);
    return elements.get_future().get();
  }

  void ExpectSameResults(absl::FunctionRef<void(Graph&)> pass) {
    int changed = 0;
    for (int seed = 0; seed < 200; ++seed) {
      std::mt19937 random(seed);
      TestGraph g;
      const FuncRef name = g.Function({{.dtype = DType::kFloat}}, [&](const Outs& args) {
        return RandomNetwork(g, random, args).Grow(12);
      });
      Library library;
      library.Add(g.Take().library());
      Graph plain = BuildFunctionGraph(TestOps(), library, name).graph;
      RemoveUnusedNodes(plain);
      Graph optimized = plain;
      pass(optimized);
      RemoveUnusedNodes(optimized);
      changed += std::ranges::equal(plain.nodes, optimized.nodes, {}, &Node::op, &Node::op) ? 0 : 1;
      const Tensor input = RandomTensor(random, {kSize, kSize});
      const std::vector<float> want = Evaluate(plain, input);
      const float scale = std::max(std::ranges::max(want), -std::ranges::min(want));
      ASSERT_THAT(Evaluate(optimized, input),
                  testing::Pointwise(testing::FloatNear(1e-4F * (1 + scale)), want))
          << "seed " << seed;
    }
    EXPECT_GT(changed, 20);
  }

  ThreadPool pool_{1};
  BlockingPool blocking_pool_;
  CpuDevice device_{pool_, blocking_pool_};
  const Context host_{.device = &device_, .cancellation = std::make_shared<CancellationToken>()};
};

TEST_F(OptimizerTest, BypassingIdentities) { ExpectSameResults(BypassIdentities); }

TEST_F(OptimizerTest, SkippingUnusedValues) {
  ExpectSameResults([](Graph& graph) { SkipUnusedValues(graph, TestOps()); });
}

TEST_F(OptimizerTest, FoldingConstants) {
  ExpectSameResults([&](Graph& graph) { FoldConstants(graph, TestOps(), host_); });
}

TEST_F(OptimizerTest, FusingIntoProducts) {
  ExpectSameResults([](Graph& graph) { Fuse(graph, TestOps()); });
}

TEST_F(OptimizerTest, FusingElementwiseOps) {
  ExpectSameResults([](Graph& graph) { FuseElementwise(graph, TestOps()); });
}

TEST_F(OptimizerTest, AllPasses) {
  ExpectSameResults([&](Graph& graph) { Optimize(graph, TestOps(), host_, {}); });
}

}  // namespace
}  // namespace headrace
