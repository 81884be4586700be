#include <atomic>
#include <cmath>
#include <latch>
#include <limits>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "kernels/core/op_table.h"
#include "kernels/core/variable.h"

namespace headrace {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Shape, RefusesSizesWhoseProductOverflowsEvenBesideAZero) {
  const int64_t huge = int64_t{1} << 40;
  EXPECT_THROW(Shape({0, huge, huge}), Error);
  EXPECT_THROW(Shape({-1}), Error);
  EXPECT_EQ(Shape({0, huge}).num_elements(), 0);
}

TEST(Shape, KeepsItsDimensionsPastTheInlineRank) {
  Shape shape = {1, 2, 3, 4};
  shape.Append(5);
  const Shape copy = shape;
  shape.Remove(-2);
  EXPECT_THAT(copy.dims(), ElementsAre(1, 2, 3, 4, 5));
  EXPECT_THAT(shape.dims(), ElementsAre(1, 2, 3, 5));
}

TEST(Tensor, IsExclusiveOnlyWhileUnsharedAndNotFrozen) {
  const Tensor tensor = Tensor::Zeros(DType::kFloat, {100});
  Tensor view = tensor.Slice(10, 20);
  EXPECT_EQ(view.raw<float>(), tensor.raw<float>() + 10);
  EXPECT_FALSE(tensor.exclusive());
  view.Reset();
  EXPECT_TRUE(tensor.exclusive());
  tensor.Freeze();
  EXPECT_FALSE(tensor.exclusive());
}

TEST(Tensor, SlicesAnInlineValue) {
  EXPECT_EQ(Tensor::Vector<int32_t>({1, 2, 3, 4}).Reshaped({2, 2}).Row(1).Summarize(-1), "3 4");
}

TEST(Tensor, TooLargeForMemoryIsAnError) {
  const absl::Status status = Catch([] { Tensor::Zeros(DType::kFloat, {int64_t{1} << 50}); });
  EXPECT_EQ(status.code(), Code::kResourceExhausted);
}

TEST(Float16, EveryHalfSurvivesARoundTripAndTiesGoToEven) {
  for (uint32_t bits = 0; bits <= 0xFFFF; ++bits) {
    const auto half = std::bit_cast<Half>(static_cast<uint16_t>(bits));
    const float wide = half;
    ASSERT_TRUE(std::isnan(wide) ? std::isnan(static_cast<float>(Half(wide)))
                                 : Half(wide).bits == bits);
  }
  EXPECT_EQ(static_cast<float>(Half(2049)), 2048);
  EXPECT_EQ(static_cast<float>(Half(2051)), 2052);
  EXPECT_EQ(static_cast<float>(Half(65520)), std::numeric_limits<float>::infinity());
  EXPECT_EQ(static_cast<float>(BFloat16(257)), 256);
}

TEST(Signature, FillsInDefaultsAndChecksAttrs) {
  const Signature signature =
      ParseSignature("Join(x: N*T, y: ref int32) -> (z: T); N: int >= 2; T: {index} = int32");
  Attrs attrs = {{"N", 2}};
  CompleteAttrs(signature, attrs);
  const EdgeType value{DType::kInt32};
  EXPECT_THAT(ExpandArgs(signature.inputs, attrs),
              ElementsAre(value, value, EdgeType{DType::kInt32, true}));

  const auto problem = [&](Attrs bad) {
    return Catch([&] { CompleteAttrs(signature, bad); }).ToString();
  };
  EXPECT_THAT(problem({}), HasSubstr("'N' of Join is missing"));
  EXPECT_THAT(problem({{"N", 1}}), HasSubstr("at least 2"));
  EXPECT_THAT(problem({{"N", "two"}}), HasSubstr("must be of kind int"));
  EXPECT_THAT(problem({{"N", 2}, {"T", DType::kFloat}}), HasSubstr("not one of [int32, int64]"));
}

TEST(BlameNode, LeavesOneTagThatNamesTheClientsNode) {
  const absl::Status inner = BlameNode(absl::InternalError("boom"), {.name = "f/x"});
  EXPECT_EQ(BlameNode(inner, {.name = "call"}).message(),
            "boom\n\t in the function's node 'f/x'\n\t [[{{node call}}]]");
}

TEST(ThreadPool, CoversEachItemOnceAndRethrows) {
  ThreadPool pool(3);
  std::vector<int> hits(10'007);
  pool.ParallelFor(std::ssize(hits), 1000, [&](int64_t begin, int64_t end) {
    pool.ParallelFor(end - begin, 1000, [&](int64_t b, int64_t e) {
      for (int64_t i = b; i < e; ++i) ++hits[begin + i];
    });
  });
  EXPECT_THAT(hits, testing::Each(1));
  EXPECT_THROW(pool.ParallelTasks(64, [](int64_t i) { Require(i != 40, "forty"); }), Error);
}

TEST(BlockingPool, NeverMakesATaskWaitForAnother) {
  std::latch all_running(21);
  std::atomic<int> finished = 0;
  {
    BlockingPool pool;
    for (int i = 0; i < 20; ++i) {
      pool.Schedule([&] {
        all_running.arrive_and_wait();
        ++finished;
      });
    }
    all_running.arrive_and_wait();
  }
  EXPECT_EQ(finished, 20);
}

TEST(CancellationToken, TellsRegisteredCallbacksTheFirstCause) {
  CancellationToken token;
  std::vector<Code> heard;
  const auto listen = [&](const absl::Status& cause) { heard.push_back(cause.code()); };
  token.Deregister(*token.Register(listen));
  token.Register(listen);
  token.Cancel(absl::AbortedError(""));
  token.Cancel(absl::CancelledError());
  EXPECT_FALSE(token.Register(listen).has_value());
  EXPECT_THAT(heard, ElementsAre(Code::kAborted));
}

TEST(ResourceManager, ClearsOneContainerAndRefusesForeignHandles) {
  ResourceManager manager("here");
  const auto create = [] { return std::make_shared<Variable>("v", DType::kFloat); };
  const ResourceHandle cleared = manager.MakeHandle("", "v");
  const ResourceHandle kept = manager.MakeHandle("other", "v");
  manager.GetOrCreate<Variable>(cleared, create);
  manager.GetOrCreate<Variable>(kept, create);
  manager.ClearContainer("");
  EXPECT_EQ(manager.Find<Variable>(cleared), nullptr);
  EXPECT_NE(manager.Find<Variable>(kept), nullptr);
  EXPECT_THROW(ResourceManager("there").Find<Variable>(kept), Error);
}

}  // namespace
}  // namespace headrace
