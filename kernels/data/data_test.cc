#include "kernels/data/data.h"

#include <latch>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "kernels/data/iterator_resource.h"
#include "kernels/data/readahead.h"
#include "kernels/io/monitor.h"
#include "kernels/testing/op_tester.h"

namespace headrace {
namespace {

using ::testing::ElementsAre;

class Data : public ::testing::Test {
 protected:
  Tensor Make(std::string_view op, std::vector<Tensor> inputs) {
    return tester_.Run(op, std::move(inputs),
                       {{"output_types", std::vector{DType::kInt64}},
                        {"output_shapes", std::vector{PartialShape()}}})[0];
  }
  static Tensor Int(int64_t value) { return Tensor::Scalar(value); }
  Tensor Range(int64_t count) { return Make("RangeDataset", {Int(0), Int(count), Int(1)}); }
  Upstream Open(const Tensor& dataset) { return {DatasetIn(dataset), context()}; }
  Context& context() { return tester_.context(); }

  template <typename Source>
  std::vector<int64_t> Drain(Source& source) {
    std::vector<int64_t> values;
    for (Element element; source.Next(context(), element);) values.push_back(element[0].ToInt());
    return values;
  }

  OpTester tester_{DefineDataOps};
};

TEST_F(Data, RepeatingAnEmptyDatasetEnds) {
  Upstream forever = Open(Make("RepeatDataset", {Range(0), Int(-1)}));
  EXPECT_THAT(Drain(forever), ElementsAre());
}

TEST_F(Data, WorkersOverlapAndKeepTheOrder) {
  const auto all_busy = std::make_shared<std::latch>(3);
  const auto meet = [all_busy](const Context& /*context*/, Element& /*element*/) {
    all_busy->arrive_and_wait();
    return true;
  };
  Readahead readahead(Open(Range(3)), {.capacity = 3, .workers = 3, .transform = meet});
  EXPECT_THAT(Drain(readahead), ElementsAre(0, 1, 2));
}

TEST_F(Data, DestroyingAnIteratorWakesItsWorkers) {
  const auto started = std::make_shared<std::latch>(1);
  const auto woken = std::make_shared<std::promise<absl::Status>>();
  const auto wait = [=](const Context& context, Element& /*element*/) {
    started->count_down();
    BlockingMonitor monitor;
    BlockingMonitor::Lock lock = monitor.Acquire();
    woken->set_value(
        Catch([&] { monitor.Wait(lock, *context.cancellation, [] { return false; }); }));
    return true;
  };
  {
    Readahead readahead(Open(Range(1)), {.transform = wait});
    readahead.Start(context());
    started->wait();
  }
  EXPECT_EQ(woken->get_future().get().code(), Code::kCancelled);
}

TEST_F(Data, AStateFromAnotherPipelineIsRefusedAndChangesNothing) {
  IteratorResource saved({}), other({});
  saved.Initialize(context(), *DatasetIn(Make("TakeDataset", {Range(9), Int(2)})));
  other.Initialize(context(), *DatasetIn(Range(2)));
  const Variant state = saved.Save(context(), /*strict=*/false);
  EXPECT_EQ(Catch([&] { other.Restore(context(), state); }).code(), Code::kInvalidArgument);
  EXPECT_THAT(Drain(other), ElementsAre(0, 1));
}

TEST_F(Data, APipelineTooDeepForTheStackIsRefused) {
  Tensor dataset = Range(1);
  const absl::Status status = Catch([&] {
    for (int i = 0; i < 10'000; ++i) dataset = Make("TakeDataset", {dataset, Int(1)});
  });
  EXPECT_EQ(status.code(), Code::kResourceExhausted);
}

}  // namespace
}  // namespace headrace
