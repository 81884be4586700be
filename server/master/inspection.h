// Asking a step's tasks what it is doing, and telling from their answers whether it can ever end.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "protos/status.pb.h"
#include "server/worker/task_plan.h"

namespace headrace {

// The answers to one round of questions.
struct Inspection {
  struct Task {
    Route route;
    std::optional<pb::StepReport> report;  // None if the task has not answered.
  };

  bool complete() const;
  // Sets the step's `nodes` and `blocked`.
  void Describe(pb::StepStatus& step) const;

  // Why the step cannot end, unless a message is still on its way. OK if it may well.
  absl::Status Suspicion() const;
  // The same, but for certain. `earlier` must have been complete before this one began.
  absl::Status Verdict(const Inspection& earlier) const;

  std::vector<Task> tasks = {};
  // Each task has first let all arrive that the others had sent it.
  bool settled = false;
  // A partial run also waits for its client.
  bool has_open_feeds = false;
};

// "'q/Dequeue' (QueueDequeueV2) is waiting on /job:ps/replica:0/task:0", for example. The node's
// name is escaped.
std::string DescribeActivity(const pb::NodeStatus& node);

}  // namespace headrace
