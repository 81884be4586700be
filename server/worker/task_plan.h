#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "kernels/core/context.h"
#include "server/exec/executor.h"

namespace headrace {

// How to reach one session on one task.
struct Route {
  // Says which task a lost connection or a failed call was about.
  absl::Status Explain(const absl::Status& failure) const {
    return {failure.code(), absl::StrCat("The task ", name, " at ", address,
                                         " cannot be used: ", failure.message())};
  }

  std::string name;
  std::string address;
  uint64_t incarnation = 0;
  uint64_t session = 0;
};

// One task's share of a plan, compiled. A step's feeds and fetches on this task are those of its
// partitions, one after another.
struct TaskPlan {
  struct Part {
    Context context;  // Without what belongs to a step.
    std::string device_name;
    std::shared_ptr<Executor> executor;
  };

  std::vector<Part> parts;
  std::map<int, Route> routes;  // The other tasks that its transfers name.
};

// What one task has to show for a step.
struct TaskResult {
  absl::Status status;
  std::vector<Tensor> fetches;
  std::string observed;  // A serialized RunMetadata, if the step was traced or watched.
};
using TaskCallback = absl::AnyInvocable<void(TaskResult)>;
// Takes a serialized pb::StepReport.
using ReportCallback = absl::AnyInvocable<void(const std::string&)>;

}  // namespace headrace
