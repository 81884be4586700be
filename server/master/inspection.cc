#include "server/master/inspection.h"

#include <algorithm>

#include "absl/strings/escaping.h"

namespace headrace {
namespace {

bool IsTransfer(const pb::NodeStatus& node) {
  return node.activity() == pb::NodeStatus::RECEIVING || node.activity() == pb::NodeStatus::SENDING;
}

bool OnlyWaitsForTransfers(const Inspection::Task& task) {
  return task.report && !task.report->busy() &&
         std::ranges::all_of(task.report->nodes(), IsTransfer);
}

// A task that has ended has sent everything. So the value was lost with a link that broke before
// its receiver's share began.
absl::Status FindLostValue(const Inspection& senders, const Inspection& receivers) {
  for (const Inspection::Task& sender : senders.tasks) {
    if (!sender.report || sender.report->running()) continue;
    for (const Inspection::Task& receiver : receivers.tasks) {
      if (!receiver.report) continue;
      for (const pb::NodeStatus& node : receiver.report->receives()) {
        if (node.other_task() != sender.route.name) continue;
        return sender.route.Explain(absl::UnavailableError(
            absl::StrCat("the value of '", node.node(), "' never reached ", receiver.route.name)));
      }
    }
  }
  return absl::OkStatus();
}

absl::Status FindDeadlock(const Inspection& round) {
  if (round.has_open_feeds || !std::ranges::all_of(round.tasks, OnlyWaitsForTransfers)) return {};
  pb::StepStatus step;
  round.Describe(step);
  if (step.nodes().empty()) return {};
  return absl::InvalidArgumentError(absl::StrCat(
      "The step can never end, because its devices only wait for each other: ",
      DescribeActivity(step.nodes(0)), ". The graph's control flow is probably malformed"));
}

}  // namespace

bool Inspection::complete() const {
  return std::ranges::all_of(tasks, [](const Task& task) { return task.report.has_value(); });
}

void Inspection::Describe(pb::StepStatus& step) const {
  step.clear_nodes();
  bool computes = false;
  for (const Task& task : tasks) {
    if (!task.report) {
      pb::NodeStatus& silent = *step.add_nodes();
      silent.set_task(task.route.name);
      silent.set_activity(pb::NodeStatus::SILENT);
      continue;
    }
    computes |= task.report->busy();
    for (const pb::NodeStatus& reported : task.report->nodes()) {
      computes |= reported.activity() == pb::NodeStatus::COMPUTING;
      pb::NodeStatus& node = *step.add_nodes() = reported;
      node.set_task(task.route.name);
      if (IsTransfer(node) && node.other_task().empty()) node.set_other_task(task.route.name);
    }
  }
  // A transfer only waits for one of the others.
  std::stable_partition(step.mutable_nodes()->pointer_begin(), step.mutable_nodes()->pointer_end(),
                        [](const pb::NodeStatus* node) { return !IsTransfer(*node); });
  step.set_blocked(!computes && !step.nodes().empty());
}

absl::Status Inspection::Suspicion() const {
  const absl::Status lost = FindLostValue(*this, *this);
  return lost.ok() ? FindDeadlock(*this) : lost;
}

absl::Status Inspection::Verdict(const Inspection& earlier) const {
  if (!settled || !complete()) return {};
  if (absl::Status lost = FindLostValue(earlier, *this); !lost.ok()) return lost;
  const auto progress = [](const Task& task) {
    return task.report ? std::pair(task.report->running(), task.report->transfers())
                       : std::pair(false, uint64_t{0});
  };
  const bool unchanged = std::ranges::equal(tasks, earlier.tasks, {}, progress, progress);
  return unchanged && !FindDeadlock(earlier).ok() ? FindDeadlock(*this) : absl::OkStatus();
}

std::string DescribeActivity(const pb::NodeStatus& node) {
  const std::string name = absl::StrCat("'", absl::Utf8SafeCEscape(node.node()), "'");
  switch (node.activity()) {
    case pb::NodeStatus::COMPUTING:
      return absl::StrCat(name, " (", node.op(), ") is computing on ", node.task());
    case pb::NodeStatus::WAITING:
      return absl::StrCat(name, " (", node.op(), ") is waiting on ", node.task());
    case pb::NodeStatus::RECEIVING:
      return absl::StrCat(node.task(), " is waiting for ", name, " from ", node.other_task());
    case pb::NodeStatus::SENDING:
      return absl::StrCat(node.task(), " is waiting for ", node.other_task(), " to take ", name);
    default:
      return absl::StrCat(node.task(), " does not answer");
  }
}

}  // namespace headrace
