// Many threads on one task with three devices, and no gRPC, which `./dev test --tsan` cannot judge.
#include <future>
#include <thread>

#include "gtest/gtest.h"
#include "kernels/census/census.h"
#include "protos/status.pb.h"
#include "server/master/master.h"
#include "server/testing/random_program.h"

namespace headrace {
namespace {

constexpr int kDevices = 3;

class ConcurrencyTest : public testing::Test {
 protected:
  ConcurrencyTest() {
    std::vector<std::unique_ptr<Device>> devices(kDevices);
    for (auto& device : devices) device = std::make_unique<CpuDevice>(*pool_, *blocking_pool_);
    worker_ = std::make_unique<Worker>(TestOps(), DeviceName::OfTask("worker", 0),
                                       std::move(devices), Network());
    ClusterSpec cluster;
    cluster.Add("worker", 0, "localhost:1");
    master_ = std::make_unique<Master>(*worker_, std::move(cluster));
  }

  ~ConcurrencyTest() override {
    master_->Shutdown();
    worker_->Shutdown();
    worker_->Join();
    blocking_pool_.reset();
    pool_.reset();
  }

  std::string Open(TestGraph& graph) {
    pb::CreateSessionRequest request;
    *request.mutable_graph_def() = graph.Take();
    pb::CreateSessionResponse response;
    master_->CreateSession(request, response, std::make_shared<CancellationToken>());
    return response.session_handle();
  }

  std::future<StepResult> Start(
      const std::string& session, const Out& fetch, const Out& feed, int64_t value,
      const Master::Token& token = std::make_shared<CancellationToken>()) {
    pb::RunStepRequest request;
    request.set_session_handle(session);
    request.add_fetch(fetch.tensor);
    request.add_feed()->set_name(feed.tensor);
    std::promise<StepResult> promise;
    std::future<StepResult> result = promise.get_future();
    master_->RunStep(
        request, {Tensor::Scalar(value)}, token,
        [promise = std::move(promise)](StepResult r) mutable { promise.set_value(std::move(r)); });
    return result;
  }

  // Runs the threads, while another keeps looking at the session's steps as the status page does.
  void InParallel(const std::string& session, int count, const std::function<void(int)>& body) {
    const std::jthread onlooker(
        [&, held = master_->sessions().Find(session)](const std::stop_token& stop) {
          while (!stop.stop_requested()) {
            pb::TaskStatus status;
            master_->steps().Describe(status);
            Census::Take();
            const uint64_t next = Plan::NewStepId();
            for (const std::shared_ptr<const Plan>& plan : held->plans()) {
              for (uint64_t step = next - 8; step != next; ++step) {
                plan->tasks()[0]->Inspect(step, false, [](const std::string&) {});
              }
            }
            std::this_thread::sleep_for(std::chrono::microseconds(100));
          }
        });
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (int i = 0; i < count; ++i) threads.emplace_back(body, i);
  }

  std::unique_ptr<ThreadPool> pool_ = std::make_unique<ThreadPool>(3);
  std::unique_ptr<BlockingPool> blocking_pool_ = std::make_unique<BlockingPool>();
  std::unique_ptr<Worker> worker_;
  std::unique_ptr<Master> master_;
  TestGraph g_;
};

TEST_F(ConcurrencyTest, StepsAcrossDevicesAreRightWhileOthersAreCancelled) {
  for (int seed = 0; seed < 12; ++seed) {
    std::mt19937 random(seed);
    const RandomProgram program(random, 1, 3);
    TestGraph g;
    g.PlaceWith([&] { return absl::StrCat("/cpu:", random() % kDevices); });
    const Out x = g.Placeholder();
    const Out y = program.Emit(g, {x});
    const std::string session = Open(g);
    InParallel(session, 4, [&](int thread) {
      for (int64_t value = 0; value < 12; ++value) {
        const auto token = std::make_shared<CancellationToken>();
        std::future<StepResult> step = Start(session, y, x, value, token);
        if ((value + thread) % 3 == 0) token->Cancel(absl::CancelledError());
        const StepResult result = step.get();
        if (token->cancelled() && absl::IsCancelled(result.status)) continue;
        ASSERT_TRUE(result.status.ok()) << result.status;
        EXPECT_EQ(result.fetches[0].ToInt(), program.Evaluate({value})) << "seed " << seed;
      }
    });
  }
}

TEST_F(ConcurrencyTest, AQueueHandsEachElementToOneOfManyConsumers) {
  constexpr int64_t kEach = 300, kPairs = 3;
  const std::vector<DType> types = {DType::kInt64};
  const Out x = g_.On("/cpu:0").Placeholder();
  const Out negated = g_.Op("Neg", {x});
  const Out queue =
      g_.On("/cpu:1").Op("FIFOQueueV2", {}, {{"component_types", types}, {"capacity", 2}});
  const Out put = g_.Int(0, {g_.Op("QueueEnqueueV2", {queue, negated}, {{"Tcomponents", types}})});
  const Out element = g_.Op("QueueDequeueV2", {queue}, {{"component_types", types}});
  const Out taken = g_.On("/cpu:2").Op("Neg", {element});
  const std::string session = Open(g_);
  std::vector<std::atomic<int>> seen(kEach * kPairs);
  InParallel(session, 2 * kPairs, [&](int thread) {
    for (int64_t i = 0; i < kEach; ++i) {
      const bool produces = thread < kPairs;
      const StepResult result = Start(session, produces ? put : taken, x, thread * kEach + i).get();
      ASSERT_TRUE(result.status.ok()) << result.status;
      if (!produces) ++seen.at(result.fetches[0].ToInt());
    }
  });
  EXPECT_EQ(std::count(seen.begin(), seen.end(), 1), kEach * kPairs);
}

TEST_F(ConcurrencyTest, ClosingASessionEndsTheStepsThatRaceWithIt) {
  const std::vector<DType> types = {DType::kInt64};
  for (int round = 0; round < 40; ++round) {
    TestGraph g;
    const Out x = g.Placeholder();
    const Out queue = g.On("/cpu:1").Op("FIFOQueueV2", {}, {{"component_types", types}});
    const Out element = g.Op("QueueDequeueV2", {queue}, {{"component_types", types}});
    const Out sum = g.On("/cpu:2").Op("AddV2", {element, x});
    const std::string session = Open(g);
    InParallel(session, 4, [&](int thread) {
      std::future<StepResult> step = Start(session, sum, x, 1);
      if (thread == 0) {
        step.wait_for(std::chrono::microseconds(100 * round));
        master_->sessions().Close(session, absl::CancelledError());
      }
      const absl::Status status = step.get().status;
      EXPECT_TRUE(absl::IsCancelled(status) || absl::IsAborted(status)) << status;
    });
  }
  EXPECT_EQ(master_->steps().size(), 0);
}

}  // namespace
}  // namespace headrace
