#include <algorithm>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/graph/optimize.h"
#include "server/graph/partition.h"
#include "server/graph/session_graph.h"
#include "server/testing/test_graph.h"

namespace headrace {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class GraphTest : public testing::Test {
 protected:
  absl::Status Extend() {
    return Catch([&] { session_.Extend(g_.Take(), catalog_); });
  }
  Graph Prune(const Out& fetch, const Outs& feeds = {}) {
    ThrowIfError(Extend());
    StepSignature signature{.fetches = {fetch.tensor}};
    for (const Out& feed : feeds) signature.feeds.push_back(feed.tensor);
    return session_.Prune(signature);
  }
  Graph Optimized(Graph graph) {
    Optimize(graph, TestOps(),
             {.device = &device_, .cancellation = std::make_shared<CancellationToken>()}, {});
    return graph;
  }
  std::string DeviceOf(const Out& out) {
    return std::ranges::find(session_.graph().nodes, out.node, &Node::name)->device->name;
  }
  static int64_t Count(const Graph& graph, std::string_view op) {
    return std::ranges::count(graph.nodes, op, &Node::op);
  }
  Out RefVariable() {
    return g_.Op("VariableV2", {}, {{"dtype", DType::kInt64}, {"shape", PartialShape()}});
  }

  ThreadPool pool_{1};
  BlockingPool blocking_pool_;
  CpuDevice device_{pool_, blocking_pool_};
  FakeCatalog catalog_{3};
  SessionGraph session_{TestOps(), {}};
  TestGraph g_;
};

TEST(DeviceName, ReadsOldSpellingsAndRefusesMalformedOnes) {
  EXPECT_EQ(DeviceName::Parse("/task:2/job:ps/cpu:1").ToString(), "/job:ps/task:2/device:CPU:1");
  EXPECT_EQ(DeviceName::Parse("/job:*/device:GPU:*").ToString(), "/device:GPU:*");
  for (const char* text :
       {"/job:", "/task:-1", "/task:99999999999", "/cpu", "/tpu:0", "/job:a:b"}) {
    EXPECT_THROW(DeviceName::Parse(text), Error) << text;
  }
}

TEST_F(GraphTest, AFailedExtensionChangesNothing) {
  const Out one = g_.Int(1);
  pb::GraphDef good = g_.Take();
  pb::GraphDef bad = good;
  g_.On("/task:7").Op("Neg", {one});
  bad.MergeFrom(g_.Take());
  EXPECT_THROW(session_.Extend(bad, catalog_), Error);
  EXPECT_EQ(session_.graph().size(), 0);
  session_.Extend(good, catalog_);
  EXPECT_EQ(session_.graph().size(), 1);
}

TEST_F(GraphTest, OnlyTasksThatGetANodeAreContacted) {
  g_.On("/job:worker").Int(1);
  g_.On("/task:2").Int(2);
  ASSERT_TRUE(Extend().ok());
  EXPECT_TRUE(catalog_.contacted(2));
  EXPECT_FALSE(catalog_.contacted(1));
}

TEST_F(GraphTest, ALaterUpdateJoinsItsVariableAndAConstantItsConsumer) {
  g_.On("/task:1/cpu:1");
  const Out variable = RefVariable();
  ASSERT_TRUE(Extend().ok());
  const Out value = g_.On("").Int(1);
  const Out update = g_.On("/task:2").Op("Assign", {variable, value});
  ASSERT_TRUE(Extend().ok());
  EXPECT_EQ(DeviceOf(update), "/job:worker/replica:0/task:1/device:CPU:1");
  EXPECT_EQ(DeviceOf(value), DeviceOf(update));
}

TEST_F(GraphTest, ConflictingColocationNamesTheNode) {
  const Out anchor = g_.On("/task:1").Int(1);
  const Out follower =
      g_.On("/task:2").Op("Neg", {anchor}, {{"_class", std::vector{"loc:@" + anchor.node}}});
  EXPECT_THAT(Extend().message(), HasSubstr("[[{{node " + follower.node + "}}]]"));
}

TEST_F(GraphTest, FoldingKeepsControlInputsAndLeavesFailuresForRunTime) {
  const Out gate = g_.Placeholder();
  const Out sum = g_.Op("AddV2", {g_.Int(2, {gate}), g_.Int(3)});
  const Graph graph = Optimized(Prune(g_.Op("FloorDiv", {sum, g_.Int(0)}), {gate}));
  const Node& folded = *std::ranges::find(graph.nodes, sum.node, &Node::name);
  EXPECT_EQ(folded.info->attr<Tensor>("value").ToInt(), 5);
  ASSERT_EQ(folded.controls.size(), 1);
  EXPECT_EQ(graph[folded.controls[0]].role, Role::kArg);
  EXPECT_EQ(Count(graph, "FloorDiv"), 1);
}

TEST_F(GraphTest, InliningStopsBeforeAGraphExplodes) {
  const Out x = g_.Placeholder();
  FuncRef function = g_.Function({x}, [&](const Outs& args) { return g_.Add("Neg", args); });
  for (int level = 0; level < 100; ++level) {
    function =
        g_.Function({x}, [&](const Outs& args) { return g_.Call(function, args, {x.dtype}); });
  }
  EXPECT_EQ(Count(Prune(g_.Call(function, {x}, {x.dtype})[0], {x}), "StatefulPartitionedCall"), 1);
}

TEST_F(GraphTest, AValueCrossesOnceButEachReaderPullsARef) {
  g_.On("/task:1");
  const Out variable = RefVariable();
  const Out value = g_.Op("Neg", {variable});
  g_.On("/task:0");
  const Out first = g_.Op("AddV2", {value, variable});
  const Out second = g_.Op("AddV2", {g_.Op("Mul", {first, value}), variable});
  const std::vector<Partition> partitions = SplitByDevice(Prune(second), TestOps());
  ASSERT_EQ(partitions.size(), 2);
  EXPECT_EQ(Count(partitions[1].graph, "_Send"), 3);
  EXPECT_EQ(Count(partitions[1].graph, "_Recv"), 2);  // The two readers' signals.
  EXPECT_THAT(partitions[0].fetches, ElementsAre(0));
}

TEST_F(GraphTest, FeedsAndConstantsGoStraightToTheTaskThatUsesThem) {
  const Out x = g_.On("/task:1").Placeholder();
  const Out one = g_.Int(1);
  const auto partitions =
      SplitByDevice(Prune(g_.On("/task:2").Op("AddV2", {x, one}), {x}), TestOps());
  ASSERT_EQ(partitions.size(), 1);
  EXPECT_EQ(partitions[0].device->task, 2);
}

}  // namespace
}  // namespace headrace
