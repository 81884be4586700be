#include "kernels/queue/queue.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

using ::testing::ElementsAre;
using Result = std::future<std::vector<Tensor>>;

bool Parked(const Result& result) {
  return result.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

Code CodeOf(Result& result) {
  return Catch([&] { result.get(); }).code();
}

class QueueTest : public ::testing::Test {
 protected:
  Result Put(const std::vector<int32_t>& values) {
    return tester_.Start("QueueEnqueueManyV2", {queue_, Tensor::Vector(values)});
  }
  Result Take(int32_t count, std::string_view op = "QueueDequeueManyV2") {
    return tester_.Start(op, {queue_, Tensor::Scalar(count)}, {{"component_types", types_}});
  }
  Result Close(bool cancel) {
    return tester_.Start("QueueCloseV2", {queue_}, {{"cancel_pending_enqueues", cancel}});
  }
  void CancelWaiters() {
    std::exchange(tester_.context().cancellation, std::make_shared<CancellationToken>())
        ->Cancel(absl::DeadlineExceededError("Too late"));
  }

  OpTester tester_{DefineQueueOps};
  const std::vector<DType> types_ = {DType::kInt32};
  const Attrs attrs_ = {
      {"component_types", types_}, {"shapes", std::vector<PartialShape>{Shape()}}, {"capacity", 2}};
  const Tensor queue_ = tester_.Run("FIFOQueueV2", {}, attrs_)[0];
};

TEST_F(QueueTest, ABatchMayExceedTheCapacity) {
  Result put = Put({1, 2, 3, 4, 5});
  EXPECT_TRUE(Parked(put));
  EXPECT_THAT(Values<int32_t>(Take(4).get()[0]), ElementsAre(1, 2, 3, 4));
  EXPECT_FALSE(Parked(put));
}

TEST_F(QueueTest, ACancelledDequeueGivesBackWhatItTook) {
  Put({1, 2});
  Result take = Take(3);
  EXPECT_TRUE(Parked(take));
  CancelWaiters();
  EXPECT_EQ(CodeOf(take), Code::kDeadlineExceeded);
  EXPECT_THAT(Values<int32_t>(Take(2).get()[0]), ElementsAre(1, 2));
}

TEST_F(QueueTest, ClosingFailsAShortBatchAndLeavesItForDequeueUpTo) {
  Put({1, 2});
  Result whole = Take(3);
  Result rest = Take(3, "QueueDequeueUpToV2");
  Close(false);
  EXPECT_EQ(CodeOf(whole), Code::kOutOfRange);
  EXPECT_THAT(Values<int32_t>(rest.get()[0]), ElementsAre(1, 2));
}

TEST_F(QueueTest, ClosingWaitsForEnqueuesUnlessItCancelsThem) {
  Result put = Put({1, 2, 3});
  const Result close = Close(false);
  EXPECT_TRUE(Parked(close));
  Close(true);
  EXPECT_EQ(CodeOf(put), Code::kCancelled);
  EXPECT_FALSE(Parked(close));
}

TEST_F(QueueTest, OnlyASharedQueueOutlivesItsKernel) {
  OpTable ops;
  DefineQueueOps(ops);
  for (const std::string shared_name : {"", "shared"}) {
    Attrs attrs = attrs_;
    attrs.Set("shared_name", shared_name);
    const NodeInfo node = MakeNodeInfo(ops.Get("FIFOQueueV2"), "queue", attrs);
    Tensor handle;
    Call call(node, tester_.context(), nullptr, &handle);
    CreateKernel(node, CpuDevice::kType)->Compute(call);
    EXPECT_EQ(tester_.Try("QueueSizeV2", {handle}).code(),
              shared_name.empty() ? Code::kNotFound : Code::kOk);
  }
}

TEST_F(QueueTest, AnAccumulatorWaitsForFreshGradients) {
  const Attrs dtype = {{"dtype", DType::kFloat}};
  const Tensor handle = tester_.Run("ResourceConditionalAccumulator", {},
                                    {{"dtype", DType::kFloat}, {"shape", PartialShape()}})[0];
  tester_.Run("ResourceAccumulatorSetGlobalStep", {handle, Tensor::Scalar<int64_t>(1)});
  Result mean =
      tester_.Start("ResourceAccumulatorTakeGradient", {handle, Tensor::Scalar(2)}, dtype);
  for (int64_t step = 0; step < 3; ++step) {
    EXPECT_TRUE(Parked(mean));
    tester_.Run("ResourceAccumulatorApplyGradient",
                {handle, Tensor::Scalar(step), Tensor::Scalar<float>(10 * step)});
  }
  EXPECT_THAT(Values<float>(mean.get()[0]), ElementsAre(15));
}

}  // namespace
}  // namespace headrace
