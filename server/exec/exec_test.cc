#include <future>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/exec/function_cache.h"
#include "server/exec/mailbox.h"
#include "server/testing/random_program.h"

namespace headrace {
namespace {

using testing::ElementsAre;

class ExecutorTest : public testing::Test {
 protected:
  ~ExecutorTest() override { context_.resources->Clear(); }

  std::shared_ptr<Function> Compile(const FuncRef& function, const pb::GraphDef& graph,
                                    bool optimize = true) {
    const auto library = std::make_shared<Library>();
    library->Add(graph.library());
    const auto cache = std::make_shared<FunctionCache>(TestOps(), device_, optimize);
    cache->SetLibrary(library);
    context_.functions = cache;
    return cache->Instantiate(function);
  }

  ThreadPool pool_{2};
  BlockingPool blocking_pool_;
  CpuDevice device_{pool_, blocking_pool_};
  Context context_{.device = &device_,
                   .resources = std::make_shared<ResourceManager>("cpu"),
                   .step_resources = std::make_shared<ResourceManager>("cpu"),
                   .cancellation = std::make_shared<CancellationToken>()};
  const Outs one_int_ = {{.dtype = DType::kInt64}};
  TestGraph g_;
};

TEST_F(ExecutorTest, RandomProgramsGiveTheirDirectValueWithAndWithoutTheOptimizer) {
  for (int seed = 0; seed < 150; ++seed) {
    std::mt19937 random(seed);
    const RandomProgram program(random, 1, 4);
    TestGraph g;
    const FuncRef name =
        g.Function(one_int_, [&](const Outs& args) { return Outs{program.Emit(g, args)}; });
    const auto function = Compile(name, g.Take(), seed % 2 == 0);
    for (const int64_t x : {0, 3, -6}) {
      ASSERT_EQ(function->Run(context_, {Tensor::Scalar(x)})[0].ToInt(), program.Evaluate({x}))
          << "seed " << seed;
    }
  }
}

TEST_F(ExecutorTest, CostlyNodesRunOnThePoolAndMeetAgain) {
  const FuncRef name = g_.Function(one_int_, [&](const Outs& args) {
    Outs terms;
    for (int64_t k = 1; k <= 8; ++k) terms.push_back(g_.Op("Mul", {args[0], g_.Int(k)}));
    return g_.Add("AddN", terms, {{"N", 8}});
  });
  const auto function = Compile(name, g_.Take());
  for (int64_t x = 0; x < 20; ++x) {
    const Tensor sum =
        function->Run(context_, {Tensor::Vector(std::vector<int64_t>(50'000, x))})[0];
    ASSERT_EQ(sum.ToInts(), std::vector<int64_t>(50'000, 36 * x));
  }
}

TEST_F(ExecutorTest, AnEndlessLoopLeavesItsStarterAndStopsWhenCancelled) {
  const FuncRef cond =
      g_.Function(one_int_, [&](const Outs& a) { return g_.Add("Equal", {a[0], a[0]}); });
  const FuncRef body = g_.Function(one_int_, [&](const Outs& a) { return g_.Add("Neg", a); });
  const FuncRef loop = {"While", {{"T", DTypesOf(one_int_)}, {"cond", cond}, {"body", body}}};
  std::promise<absl::Status> ended;
  Compile(loop, g_.Take())
      ->Start(context_, {Tensor::Scalar(int64_t{1})},
              [&](const absl::Status& status, auto) { ended.set_value(status); });
  context_.cancellation->Cancel(absl::DeadlineExceededError("late"));
  EXPECT_EQ(ended.get_future().get(), absl::DeadlineExceededError("late"));
}

TEST_F(ExecutorTest, EndlessRecursionFailsOnlyItsCall) {
  const FuncRef self = {"function_0", {}};
  ASSERT_EQ(
      g_.Function(one_int_, [&](const Outs& a) { return g_.Call(self, a, {a[0].dtype}); }).name,
      self.name);
  const auto function = Compile(self, g_.Take());
  const absl::Status status = Catch([&] { function->Run(context_, {Tensor::Scalar(int64_t{1})}); });
  EXPECT_EQ(status.code(), Code::kResourceExhausted);
  EXPECT_FALSE(context_.cancellation->cancelled());
}

TEST_F(ExecutorTest, AStraightFunctionMayReturnAValueTwiceOrAnArgumentItself) {
  const FuncRef name = g_.Function({one_int_[0], one_int_[0]}, [&](const Outs& a) {
    const Out quotient = g_.Op("FloorDiv", a);
    return Outs{quotient, a[0], quotient, g_.Int(9), a[0]};
  });
  const auto function = Compile(name, g_.Take());
  const auto run = [&](size_t size, int64_t y) {
    std::vector<int64_t> firsts;
    for (const Tensor& result : function->Run(
             context_, {Tensor::Vector(std::vector<int64_t>(size, 12)), Tensor::Scalar(y)})) {
      firsts.push_back(result.flat<int64_t>()[0]);
    }
    return firsts;
  };
  EXPECT_THAT(Catch([&] { run(1, 0); }).message(), testing::HasSubstr("FloorDiv"));
  for (const size_t size : {1, 100, 50'000, 1}) {
    EXPECT_THAT(run(size, 4), ElementsAre(3, 12, 3, 9, 12));
  }
}

TEST_F(ExecutorTest, APrivateInstanceIsNotKept) {
  const FuncRef name = g_.Function(one_int_, [&](const Outs& a) { return g_.Add("Neg", a); });
  const std::weak_ptr<Function> shared = Compile(name, g_.Take());
  const std::weak_ptr<Function> own = context_.functions->Compile(name);
  EXPECT_FALSE(shared.expired());
  EXPECT_TRUE(own.expired());
}

TEST(Mailbox, PairsValuesAndReceiversInEitherOrder) {
  Mailbox mailbox;
  std::vector<std::string> events;
  const auto receive = [&](const absl::Status& status, const Tensor& value) {
    events.push_back(!status.ok()    ? std::string(status.message())
                     : value.valid() ? value.Summarize(1)
                                     : "dead");
  };
  mailbox.Put({1, {0}}, Tensor::Scalar(10));
  mailbox.Take({1, {1}}, receive);
  mailbox.Take({1, {0}}, receive);
  mailbox.Put({1, {1}}, Tensor());
  mailbox.Announce({2}, [&] { events.emplace_back("pulled"); });
  EXPECT_THAT(events, ElementsAre("10", "dead"));
  mailbox.Take({2}, receive);
  mailbox.Abort(absl::AbortedError("first"));
  mailbox.Abort(absl::AbortedError("second"));
  mailbox.Take({3}, receive);
  EXPECT_THAT(events, ElementsAre("10", "dead", "pulled", "first", "first"));
}

}  // namespace
}  // namespace headrace
