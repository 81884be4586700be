#include <optional>

#include "gtest/gtest.h"
#include "server/stock/exchange.h"
#include "server/stock/rendezvous_key.h"

namespace headrace {
namespace {

class ExchangeTest : public testing::Test {
 protected:
  struct Taken {
    std::optional<absl::Status> status;
    Tensor value;
  };

  std::shared_ptr<Taken> Take(uint64_t step, const Exchange::Token& token) {
    auto taken = std::make_shared<Taken>();
    exchange_.Take(step, "key", token, [taken](absl::Status status, Tensor value) {
      *taken = {std::move(status), std::move(value)};
    });
    return taken;
  }
  std::shared_ptr<Taken> Take(uint64_t step) { return Take(step, token_); }

  Exchange exchange_;
  const Exchange::Token token_ = std::make_shared<CancellationToken>();
};

TEST_F(ExchangeTest, PairsOneKeysValuesInOrderWhicheverSideComesFirst) {
  const auto early = Take(1);
  exchange_.Open(1, /*owner=*/7);
  for (const int32_t value : {10, 11, 12}) exchange_.Put(1, "key", Tensor::Scalar(value));
  EXPECT_EQ(early->value.ToInt(), 10);
  EXPECT_EQ(Take(1)->value.ToInt(), 11);
  EXPECT_EQ(Take(2)->status, std::nullopt);
  EXPECT_EQ(Take(1)->value.ToInt(), 12);
}

TEST_F(ExchangeTest, KeepsNothingForAStepThatHasEnded) {
  exchange_.Open(1, /*owner=*/7);
  exchange_.Open(2, /*owner=*/8);
  const auto waiting = Take(1), other = Take(2);
  exchange_.CloseAllOf(7);
  EXPECT_TRUE(absl::IsAborted(waiting->status.value_or(absl::OkStatus())));
  EXPECT_EQ(other->status, std::nullopt);
  exchange_.Put(1, "key", Tensor::Scalar(1));
  EXPECT_EQ(Take(1)->status, std::nullopt);
}

TEST_F(ExchangeTest, GivesAFailureToPresentAndFutureReceivers) {
  exchange_.Open(1, /*owner=*/7);
  const auto waiting = Take(1);
  exchange_.Fail(1, absl::OutOfRangeError("end"));
  EXPECT_EQ(waiting->status, absl::OutOfRangeError("end"));
  EXPECT_EQ(Take(1)->status, absl::OutOfRangeError("end"));
}

TEST_F(ExchangeTest, AnOfferEndsWhenItIsTakenOrWithdrawn) {
  std::vector<absl::Status> ends;
  const auto sender = std::make_shared<CancellationToken>();
  for (const int32_t value : {1, 2}) {
    exchange_.Offer(1, "key", Tensor::Scalar(value), sender,
                    [&](const absl::Status& status) { ends.push_back(status); });
  }
  EXPECT_EQ(Take(1)->value.ToInt(), 1);
  sender->Cancel(absl::CancelledError());
  EXPECT_EQ(ends, (std::vector{absl::OkStatus(), absl::CancelledError()}));
  EXPECT_EQ(Take(1)->status, std::nullopt);
}

TEST_F(ExchangeTest, AReceiverThatHasGoneTakesNothing) {
  const auto impatient = std::make_shared<CancellationToken>();
  const auto cancelled = Take(1, impatient), dismissed = Take(1), patient = Take(1);
  impatient->Cancel(absl::DeadlineExceededError(""));
  exchange_.Dismiss(1, "key", token_);
  exchange_.Put(1, "key", Tensor::Scalar(5));
  EXPECT_EQ(cancelled->status, absl::DeadlineExceededError(""));
  EXPECT_EQ(dismissed->status, absl::CancelledError());
  EXPECT_EQ(patient->value.ToInt(), 5);
}

TEST(StockEdge, NamesEachIterationOfNestedLoopsApart) {
  const Attrs attrs = {{"send_device", "/job:a/replica:0/task:1/device:CPU:0"},
                       {"send_device_incarnation", 255},
                       {"recv_device", "b"},
                       {"tensor_name", "t"}};
  const std::string outside = StockEdge::Of(attrs).Key();
  EXPECT_EQ(outside, "/job:a/replica:0/task:1/device:CPU:0;00000000000000ff;b;t;0:0");
  EXPECT_EQ(SenderIncarnation(outside), 255);

  const Frames frames = {.frames = {{}, {0, 1, "outer"}, {1, 2, "inner"}}};
  const StockEdge edge = StockEdge::Of(attrs, frames, 2);
  EXPECT_TRUE(edge.Key(std::vector<int64_t>{3, 4}).ends_with(":3"));
  EXPECT_NE(edge.Key(std::vector<int64_t>{3, 4}), edge.Key(std::vector<int64_t>{3, 5}));
}

}  // namespace
}  // namespace headrace
