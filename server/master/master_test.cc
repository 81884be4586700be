#include <future>

#include "gtest/gtest.h"
#include "server/master/cluster_spec.h"
#include "server/master/deadlines.h"
#include "server/master/inspection.h"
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

// One task's part of an inspection: it has ended, or waits for a value from `sender`.
Inspection::Task Ended(const std::string& name) {
  return {Route{name, "host:1"}, pb::StepReport()};
}

Inspection::Task Receiving(const std::string& name, const std::string& sender) {
  Inspection::Task task = Ended(name);
  task.report->set_running(true);
  pb::NodeStatus& node = *task.report->add_nodes();
  node.set_node("x");
  node.set_activity(pb::NodeStatus::RECEIVING);
  node.set_other_task(sender);
  *task.report->add_receives() = node;
  return task;
}

TEST(Inspection, AValueIsLostOnlyIfItsSenderHadEndedAndAllHasArrived) {
  const Inspection sending = {{Receiving("a", "b"), Receiving("b", "a")}};
  Inspection ended = {{Ended("a"), Receiving("b", "a")}};
  EXPECT_FALSE(ended.Suspicion().ok());
  EXPECT_TRUE(ended.Verdict(ended).ok());
  ended.settled = true;
  EXPECT_TRUE(ended.Verdict(sending).ok());
  EXPECT_EQ(ended.Verdict(ended).ToString(),
            "UNAVAILABLE: The task a at host:1 cannot be used: the value of 'x' never reached b");
}

TEST(Inspection, TasksAreDeadlockedOnlyIfNothingElseCanMove) {
  const Inspection stuck = {.tasks = {Receiving("a", "b"), Receiving("b", "a")}, .settled = true};
  EXPECT_EQ(stuck.Verdict(stuck).code(), Code::kInvalidArgument);
  const auto goes_on = [&](auto change) {
    Inspection other = stuck;
    change(other, *other.tasks[0].report);
    return other.Verdict(stuck).ok() && stuck.Verdict(other).ok();
  };
  EXPECT_TRUE(goes_on([](auto&, auto& report) { report.set_transfers(1); }));
  EXPECT_TRUE(goes_on([](auto&, auto& report) { report.set_busy(true); }));
  EXPECT_TRUE(goes_on(
      [](auto&, auto& report) { report.add_nodes()->set_activity(pb::NodeStatus::WAITING); }));
  EXPECT_TRUE(goes_on([](auto& round, auto&) { round.has_open_feeds = true; }));
  EXPECT_TRUE(goes_on([](auto& round, auto&) { round.tasks[0].report.reset(); }));
}

TEST(RecentRequests, RefusesARepeatButNeverZero) {
  RecentRequests requests;
  for (const int64_t id : {0, 0, -5, 5}) requests.Admit(id);
  EXPECT_EQ(Catch([&] { requests.Admit(-5); }).code(), Code::kAborted);
}

}  // namespace
}  // namespace headrace
