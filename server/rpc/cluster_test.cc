// Masters and workers together: several servers in this process, linked over loopback.
#include <future>
#include <set>
#include <thread>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "kernels/wire/tensor_codec.h"
#include "server/master/master.h"
#include "server/rpc/listen_address.h"
#include "server/rpc/server.h"
#include "server/testing/random_program.h"

namespace headrace {
namespace {

using testing::HasSubstr;
using Feeds = std::vector<std::pair<Out, Tensor>>;

// Each pair of tasks has one kind of link in common: shared memory, TCP, or only gRPC.
constexpr LinkKinds kLinks[] = {{}, {.tcp = false}, {.shared_memory = false}};

class ClusterTest : public testing::Test {
 protected:
  ClusterTest() {
    std::set<std::string> addresses;
    while (addresses.size() < servers_.size()) addresses.insert(CheckListenAddress("127.0.0.1:0"));
    int task = 0;
    for (const std::string& address : addresses) cluster_.Add("worker", task++, address);
    while (task > 0) Restart(--task);
  }

  void Restart(int task) {
    servers_[task].reset();
    servers_[task] =
        std::make_unique<Server>(TestOps(), ServerOptions{.cluster = cluster_,
                                                          .task = task,
                                                          .cpu_devices = 2,
                                                          .threads = 2,
                                                          .network = Network{kLinks[task]}});
  }

  std::string Open(TestGraph& graph, bool optimize = true) {
    pb::CreateSessionRequest request;
    *request.mutable_graph_def() = graph.Take();
    request.mutable_config()->set_operation_timeout_in_ms(60'000);
    request.mutable_config()
        ->mutable_graph_options()
        ->mutable_rewrite_options()
        ->set_disable_meta_optimizer(!optimize);
    pb::CreateSessionResponse response;
    servers_[0]->master().CreateSession(request, response, std::make_shared<CancellationToken>());
    return response.session_handle();
  }

  std::future<StepResult> Start(const std::string& session, const Out& fetch,
                                const Feeds& feeds = {}) {
    pb::RunStepRequest request;
    request.set_session_handle(session);
    request.add_fetch(fetch.tensor);
    *request.mutable_options() = options_;
    std::vector<Tensor> values;
    for (const auto& [feed, value] : feeds) {
      request.add_feed()->set_name(feed.tensor);
      values.push_back(value);
    }
    std::promise<StepResult> promise;
    std::future<StepResult> result = promise.get_future();
    servers_[0]->master().RunStep(
        request, std::move(values), std::make_shared<CancellationToken>(),
        [promise = std::move(promise)](StepResult r) mutable { promise.set_value(std::move(r)); });
    return result;
  }

  // The fetch's elements, or the error.
  std::string Run(const std::string& session, const Out& fetch, const Feeds& feeds = {}) {
    const StepResult result = Start(session, fetch, feeds).get();
    return result.status.ok() ? result.fetches[0].Summarize(-1) : result.status.ToString();
  }

  pb::RunOptions options_;
  ClusterSpec cluster_;
  std::array<std::unique_ptr<Server>, 3> servers_;
  TestGraph g_;
};

TEST_F(ClusterTest, RandomProgramsGiveTheSameOnOneDeviceAndOnSix) {
  for (int seed = 0; seed < 120; ++seed) {
    std::mt19937 random(seed);
    const RandomProgram program(random, 2, 1 + seed % 4);
    for (const bool spread : {false, true}) {
      TestGraph g;
      if (spread)
        g.PlaceWith([&] { return absl::StrCat("/task:", random() % 3, "/cpu:", random() % 2); });
      const Outs inputs = {g.Placeholder(), g.Placeholder()};
      const Out result = program.Emit(g, inputs);
      const std::string session = Open(g, /*optimize=*/seed % 3 != 0);
      for (const int64_t x : {2, 7}) {
        ASSERT_EQ(Run(session, result,
                      {{inputs[0], Tensor::Scalar(x)}, {inputs[1], Tensor::Scalar(x * x - 1)}}),
                  absl::StrCat(program.Evaluate({x, x * x - 1})))
            << "seed " << seed << (spread ? ", spread" : "");
      }
    }
  }
}

TEST_F(ClusterTest, ARefIsReadAfterTheUpdateThatItsReaderWaitsFor) {
  const Out variable =
      g_.On("/task:1").Op("VariableV2", {}, {{"dtype", DType::kInt64}, {"shape", PartialShape()}});
  const Out x = g_.On("/task:2").Placeholder();
  const Out update = g_.Op("Assign", {variable, g_.Op("Neg", {x})});
  const Out read = g_.On("/task:0").Op("Identity", {variable}, {}, {update});
  const std::string session = Open(g_);
  for (int64_t i = 1; i < 30; ++i)
    ASSERT_EQ(Run(session, read, {{x, Tensor::Scalar(i)}}), absl::StrCat(-i));
}

TEST_F(ClusterTest, ValuesPastThePushBudgetArePulled) {
  constexpr int64_t kElements = int64_t{4} << 20;
  constexpr int kCount = Step::kPushBudgetBytes / (kElements * sizeof(int64_t)) + 3;
  const Out x = g_.On("/task:1").Placeholder();
  const Out big = g_.Op("Fill", {g_.Const(Tensor::Vector<int64_t>({kElements})), x},
                        {{"T", DType::kInt64}, {"index_type", DType::kInt64}});
  Outs largest;
  for (int i = 0; i < kCount; ++i) {
    const Out alias = g_.On("/task:1").Op("Identity", {big});
    largest.push_back(g_.On("/task:2").Op("Max", {alias, g_.Const(Tensor::Scalar(0))}));
  }
  const Out total = g_.Op("AddN", largest, {{"N", kCount}});
  EXPECT_EQ(Run(Open(g_, /*optimize=*/false), total, {{x, Tensor::Scalar(int64_t{5})}}),
            absl::StrCat(5 * kCount));
}

TEST_F(ClusterTest, AWatchSeesEachIterationOnEveryTaskUpToItsSize) {
  const Out x = g_.On("/task:0").Placeholder();
  const Out entered = g_.Op("Enter", {x}, {{"frame_name", "loop"}});
  const Out merged = g_.Op("Merge", {entered, entered}, {{"N", 2}});
  const Out more = g_.Op("Less", {merged, g_.Int(2, {merged})});
  const Outs sides = g_.Add("Switch", {merged, g_.Op("LoopCond", {more})});
  const Out next = g_.On("/task:2").Op("AddV2", {sides[1], g_.Int(1, {merged})});
  g_.On("/task:0").CloseLoop(merged, next);
  const Out result = g_.Op("Exit", {sides[0]});
  const std::string session = Open(g_);
  const Feeds feeds = {{x, Tensor::Scalar(int64_t{0})}};

  for (const Out& node : {x, entered, more, next, result}) {
    options_.mutable_watch()->add_nodes(node.node);
  }
  const auto watch = [&] { return Start(session, result, feeds).get().metadata->watched(); };
  std::map<std::string, std::string> seen;
  const pb::WatchResult whole = watch();
  for (const pb::WatchedOutput& output : whole.outputs()) {
    for (const pb::FramePosition& at : output.frames()) {
      absl::StrAppend(&seen[output.node()], at.frame(), at.iteration(), "=");
    }
    absl::StrAppend(&seen[output.node()], DecodeTensor(output.tensor()).Summarize(1), " ");
  }
  EXPECT_FALSE(whole.truncated());
  EXPECT_EQ(seen, (std::map<std::string, std::string>{{x.node, "0 "},
                                                      {entered.node, "loop0=0 "},
                                                      {more.node, "loop0=1 loop1=1 loop2=0 "},
                                                      {next.node, "loop0=1 loop1=2 "},
                                                      {result.node, "2 "}}));
  options_.mutable_watch()->set_max_bytes(200);
  EXPECT_TRUE(watch().truncated());
  EXPECT_THAT(watch().ByteSizeLong(), testing::AllOf(testing::Gt(50), testing::Lt(220)));
  options_.mutable_watch()->add_nodes("absent");
  EXPECT_THAT(Run(session, result, feeds), HasSubstr("NOT_FOUND: 'absent'"));
}

TEST_F(ClusterTest, ALostTaskIsUnavailableAndARestartedOneAborted) {
  const Out x = g_.On("/task:1").Placeholder();
  const Out negated = g_.Op("Neg", {x});
  const Out y = g_.On("/task:2").Op("Square", {negated});
  const std::string session = Open(g_);
  const Feeds feeds = {{x, Tensor::Scalar(int64_t{3})}};
  ASSERT_EQ(Run(session, y, feeds), "9");
  servers_[1].reset();
  EXPECT_THAT(Run(session, y, feeds),
              HasSubstr("UNAVAILABLE: The task /job:worker/replica:0/task:1 at"));
  Restart(1);
  std::string outcome = Run(session, y, feeds);
  // The restart took a millisecond, so a task may still be closing its old link or failing to dial.
  for (int tries = 0; tries < 100 && outcome.starts_with("UNAVAILABLE"); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    outcome = Run(session, y, feeds);
  }
  EXPECT_THAT(outcome, HasSubstr("ABORTED: The task /job:worker/replica:0/task:1 at"));
}

TEST_F(ClusterTest, ShuttingDownEndsABlockedStep) {
  const std::vector<DType> types = {DType::kInt64};
  const Out queue = g_.On("/task:1").Op("FIFOQueueV2", {}, {{"component_types", types}});
  const Out size = g_.Op("QueueSizeV2", {queue});
  const Out taken = g_.Op("QueueDequeueV2", {queue}, {{"component_types", types}});
  const std::string session = Open(g_);
  std::future<StepResult> blocked = Start(session, taken);
  ASSERT_EQ(Run(session, size), "0");
  servers_[0].reset();
  EXPECT_EQ(blocked.get().status.code(), Code::kUnavailable);
}

}  // namespace
}  // namespace headrace
