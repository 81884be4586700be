// Blocks must give what dataflow gives, wherever their borders fall.
#include "server/exec/blocks.h"

#include <future>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/exec/executor.h"
#include "server/exec/function_cache.h"
#include "server/exec/machine.h"
#include "server/exec/program.h"
#include "server/graph/function_graph.h"
#include "server/testing/random_program.h"

namespace headrace {
namespace {

using testing::HasSubstr;

class BlocksTest : public testing::Test {
 protected:
  Graph GraphOf(TestGraph& g, const FuncRef& function) {
    const auto library = std::make_shared<Library>();
    library->Add(g.Take().library());
    functions_ = std::make_shared<FunctionCache>(TestOps(), device_, /*optimize=*/false);
    functions_->SetLibrary(library);
    return BuildFunctionGraph(TestOps(), *library, function).graph;
  }

  std::shared_ptr<Executor> Compile(Graph graph, std::vector<bool> costly = {}) {
    KernelCache kernels;
    return std::make_shared<Executor>(std::move(graph), "CPU", kernels, std::move(costly));
  }

  // The results' elements, or the error.
  std::string Evaluate(Executor& executor, std::vector<Tensor> args) {
    std::promise<std::string> text;
    const Context context{.device = &device_,
                          .cancellation = std::make_shared<CancellationToken>(),
                          .functions = functions_};
    executor.Start({.context = context,
                    .args = std::move(args),
                    .done =
                        [&](const absl::Status& status, const std::vector<Tensor>& results) {
                          std::string joined(status.message());
                          for (const Tensor& result : results) {
                            if (status.ok()) absl::StrAppend(&joined, result.Summarize(1), ";");
                          }
                          text.set_value(joined);
                        }},
                   Lender::kGuest);
    return text.get_future().get();
  }

  // While x > 0: x, a, b, c = x - 1, b, c, a + b.
  FuncRef Rotation() {
    const Outs state(4, one_int_[0]);
    const FuncRef cond =
        g_.Function(state, [&](const Outs& a) { return g_.Add("Greater", {a[0], g_.Int(0)}); });
    const FuncRef body = g_.Function(state, [&](const Outs& a) {
      return Outs{g_.Op("Sub", {a[0], g_.Int(1)}), a[2], a[3], g_.Op("AddV2", {a[1], a[2]})};
    });
    return {"StatelessWhile",
            {{"T", DTypesOf(state)},
             {"cond", cond},
             {"body", body},
             {"_lower_using_switch_merge", true}}};
  }

  static Tensor Int(int64_t value) { return Tensor::Scalar(value); }

  ThreadPool pool_{2};
  BlockingPool blocking_pool_;
  CpuDevice device_{pool_, blocking_pool_};
  const Outs one_int_ = {{.dtype = DType::kInt64}};
  std::shared_ptr<FunctionCache> functions_;
  TestGraph g_;
};

TEST_F(BlocksTest, RandomProgramsGiveTheirDirectValueWhicheverNodesAreCostly) {
  for (int seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    const RandomProgram program(random, 1, 4);
    TestGraph g;
    const FuncRef name =
        g.Function(one_int_, [&](const Outs& args) { return Outs{program.Emit(g, args)}; });
    const Graph graph = GraphOf(g, name);
    for (const unsigned percent : {0, 3, 20, 100}) {
      std::vector<bool> costly(graph.size());
      for (auto mark : costly) mark = random() % 100 < percent;
      const auto executor = Compile(graph, costly);
      for (const int64_t x : {0, 3, -6}) {
        ASSERT_EQ(Evaluate(*executor, {Int(x)}), absl::StrCat(program.Evaluate({x}), ";"))
            << "seed " << seed << ", " << percent << "% costly";
      }
    }
  }
}

TEST_F(BlocksTest, ALoopIsOneBlockUnlessItHasACostlyNode) {
  const auto executor = Compile(GraphOf(g_, Rotation()));
  const BoundGraph& bound = executor->bound();
  const auto has_loop = [&](const std::vector<Block>& blocks) {
    return std::ranges::any_of(
        blocks, [&](const Block& b) { return bound.graph[b[0]].role == Role::kEnter; });
  };
  std::vector<bool> costly(bound.size());
  EXPECT_TRUE(has_loop(FindBlocks(bound, costly)));
  costly[std::ranges::find(bound.graph.nodes, "Sub", &Node::op) - bound.graph.nodes.begin()] = true;
  EXPECT_FALSE(has_loop(FindBlocks(bound, costly)));
}

TEST_F(BlocksTest, LoopVariablesMayTradePlacesOverManySlices) {
  const auto executor = Compile(GraphOf(g_, Rotation()));
  EXPECT_EQ(Evaluate(*executor, {Int(0), Int(1), Int(2), Int(3)}), "0;1;2;3;");
  EXPECT_EQ(Evaluate(*executor, {Int(2), Int(1), Int(2), Int(3)}), "0;3;3;5;");
  uint64_t a = 1, b = 2, c = 3;
  for (int i = 0; i < 5000; ++i) std::tie(a, b, c) = std::tuple(b, c, a + b);
  EXPECT_THAT(Evaluate(*executor, {Int(5000), Int(1), Int(2), Int(3)}),
              testing::EndsWith(absl::StrCat(static_cast<int64_t>(c), ";")));
}

TEST_F(BlocksTest, ValuesThatGrowLargeLaterStillGiveTheRightResult) {
  const auto executor = Compile(GraphOf(g_, Rotation()));
  for (const size_t size : {1, 50'000, 50'000, 50'000, 1}) {
    const auto filled = [&](int64_t x) { return Tensor::Vector(std::vector<int64_t>(size, x)); };
    EXPECT_EQ(Evaluate(*executor, {Int(3), filled(1), filled(2), filled(3)}),
              size == 1 ? "0;3;5;6;" : "0;3...;5...;6...;");
  }
}

TEST_F(BlocksTest, ASliceEndsAfterANodeThatMakesMuchFromLittle) {
  const FuncRef name = g_.Function(one_int_, [&](const Outs& a) {
    const Out size = g_.Const(Tensor::Vector<int64_t>({1 << 20}));
    const Out filled = g_.Op("Fill", {size, a[0]}, {{"T", a[0].dtype}, {"index_type", size.dtype}});
    return g_.Add("Neg", {g_.Op("Size", {filled})});
  });
  const auto executor = Compile(GraphOf(g_, name));
  const BoundGraph& bound = executor->bound();
  const Program program(bound, FindBlocks(bound, std::vector<bool>(bound.size())));
  Machine machine(program.listings.at(0));
  Tensor argument = Int(1);
  machine.Begin(&argument);
  const Context context{.device = &device_, .cancellation = std::make_shared<CancellationToken>()};
  EXPECT_EQ(machine.Resume(context, false), Machine::Stop::kSliceOver);
  EXPECT_EQ(machine.Resume(context, false), Machine::Stop::kEnded);
}

TEST_F(BlocksTest, AnErrorNamesItsOwnNodeThoughTheKernelIsShared) {
  Out failing;
  const FuncRef name = g_.Function(one_int_, [&](const Outs& a) {
    const Out quotient = g_.Op("FloorDiv", {g_.Op("Square", a), g_.Int(100)});
    failing = g_.Op("FloorDiv", {a[0], quotient});
    return g_.Add("Neg", {failing});
  });
  const auto executor = Compile(GraphOf(g_, name));
  EXPECT_THAT(Evaluate(*executor, {Int(3)}), HasSubstr(failing.node + "'"));
  EXPECT_EQ(Evaluate(*executor, {Int(20)}), "-5;");
}

}  // namespace
}  // namespace headrace
