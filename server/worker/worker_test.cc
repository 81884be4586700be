#include "server/worker/worker.h"

#include "gtest/gtest.h"
#include "protos/peer.pb.h"

namespace headrace {
namespace {

class WorkerTest : public testing::Test {
 protected:
  WorkerTest() {
    ops_.Define("Source() -> (y: int64)");
    ops_.Define("Neg(x: int64) -> (y: int64)");
    std::vector<std::unique_ptr<Device>> devices;
    devices.push_back(std::make_unique<CpuDevice>(pool_, blocking_pool_));
    worker_ =
        std::make_unique<Worker>(ops_, DeviceName::OfTask("ps", 0), std::move(devices), Network());
  }

  std::shared_ptr<WorkerSession> Open(uint64_t id, bool isolate, int lease_seconds = 0) {
    pb::OpenSessionRequest request;
    request.set_session(id);
    request.set_task("/job:renamed/replica:0/task:3");
    request.set_isolate_state(isolate);
    request.set_lease_seconds(lease_seconds);
    pb::OpenSessionResponse response;
    return worker_->OpenSession(request, response);
  }

  OpTable ops_;
  ThreadPool pool_{1};
  BlockingPool blocking_pool_;
  std::unique_ptr<Worker> worker_;
};

TEST_F(WorkerTest, SessionsShareResourcesUnlessIsolated) {
  const auto resources = [&](uint64_t id, bool isolate) {
    return Open(id, isolate)->devices()[0].resources;
  };
  EXPECT_EQ(resources(1, false), resources(2, false));
  EXPECT_NE(resources(1, false), resources(3, true));
  EXPECT_EQ(Open(4, true)->devices()[0].name, "/job:renamed/replica:0/task:3/device:CPU:0");
}

TEST_F(WorkerTest, ASessionEndsWithItsLease) {
  const std::weak_ptr<WorkerSession> leased = Open(1, false, 2), local = Open(2, false);
  worker_->Tidy();
  worker_->Tidy();
  EXPECT_FALSE(leased.expired());
  worker_->Tidy();
  EXPECT_TRUE(leased.expired());
  EXPECT_FALSE(local.expired());
}

TEST_F(WorkerTest, ValuesForAStepThatWasOvertakenAndNeverStartedAreDropped) {
  const std::shared_ptr<WorkerSession> session = Open(1, false);
  const std::weak_ptr<Step> orphan = session->OpenStep(4), awaited = session->OpenStep(6);
  session->RunStep(/*plan=*/9, /*id=*/5, {}, "", std::make_shared<CancellationToken>(),
                   [](const TaskResult&) {});
  worker_->Tidy();
  EXPECT_FALSE(orphan.expired());
  for (int second = 0; second < 100; ++second) worker_->Tidy();
  EXPECT_TRUE(orphan.expired());
  EXPECT_EQ(session->OpenStep(4), nullptr);
  EXPECT_FALSE(awaited.expired());
}

TEST_F(WorkerTest, LateValuesDoNotReviveAFailedStep) {
  const std::shared_ptr<WorkerSession> session = Open(1, false);
  Code code = Code::kOk;
  session->RunStep(/*plan=*/9, /*id=*/5, {}, "", std::make_shared<CancellationToken>(),
                   [&](const TaskResult& result) { code = result.status.code(); });
  EXPECT_EQ(code, Code::kAborted);
  EXPECT_EQ(session->OpenStep(5), nullptr);
  EXPECT_NE(session->OpenStep(6), nullptr);
}

TEST_F(WorkerTest, APlanWithoutAKernelLeavesTheSessionAsItWas) {
  const std::shared_ptr<WorkerSession> session = Open(1, true);
  const WorkerSession::DeviceState& device = session->devices()[0];
  Graph graph;
  graph.Add(MakeNode(ops_, "Source", "source"));
  EXPECT_THROW(session->RegisterPlan(1, {{device.name, &graph}}, {}), Error);
  EXPECT_EQ(device.resources.use_count(), 1);
  EXPECT_EQ(device.functions.use_count(), 1);
}

TEST_F(WorkerTest, APartitionWithAnEdgeToNowhereIsRefused) {
  Open(1, false);
  pb::RegisterPlanRequest request;
  request.set_session(1);
  pb::PartitionDef::Node& node = *request.add_partitions()->add_nodes();
  node.mutable_def()->set_op("Neg");
  node.add_input_nodes(7);
  node.add_input_outputs(0);
  EXPECT_EQ(Catch([&] { worker_->RegisterPlan(request); }).code(), Code::kInvalidArgument);
  request.set_session(2);
  EXPECT_EQ(Catch([&] { worker_->RegisterPlan(request); }).code(), Code::kAborted);
}

}  // namespace
}  // namespace headrace
