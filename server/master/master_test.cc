#include <future>

#include "gtest/gtest.h"
#include "server/master/cluster_spec.h"
#include "server/master/deadlines.h"
#include "server/master/recent_requests.h"

namespace headrace {
namespace {

TEST(HostPort, TakesNamesAndBothAddressFamilies) {
  EXPECT_EQ(HostPort::Parse("ps-0.jobs:2222").host, "ps-0.jobs");
  EXPECT_EQ(HostPort::Parse("[::1]:65535").port, 65535);
  for (const char* text :
       {"host", "host:", ":1", "host:0", "host:65536", "host:+1", "::1:5", "[::1]", "a/b:1"}) {
    EXPECT_THROW(HostPort::Parse(text), Error) << text;
  }
}

TEST(Deadlines, AnEarlierOneFiresAndARemovedOneDoesNot) {
  Deadlines deadlines;
  const auto late = std::make_shared<CancellationToken>();
  const auto removed = std::make_shared<CancellationToken>();
  const auto early = std::make_shared<CancellationToken>();
  const auto fired = std::make_shared<std::promise<Code>>();
  early->Register([fired](const absl::Status& cause) { fired->set_value(cause.code()); });
  deadlines.Add(INT64_MAX, late);
  deadlines.Remove(deadlines.Add(300, removed));
  deadlines.Add(301, early);
  EXPECT_EQ(fired->get_future().get(), Code::kDeadlineExceeded);
  EXPECT_FALSE(late->cancelled());
  EXPECT_FALSE(removed->cancelled());
}

TEST(RecentRequests, RefusesARepeatButNeverZero) {
  RecentRequests requests;
  for (const int64_t id : {0, 0, -5, 5}) requests.Admit(id);
  EXPECT_EQ(Catch([&] { requests.Admit(-5); }).code(), Code::kAborted);
}

}  // namespace
}  // namespace headrace
