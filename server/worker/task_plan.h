#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "kernels/core/context.h"
#include "server/exec/executor.h"
#include "server/stock/rendezvous_key.h"
#include "server/transport/route.h"

namespace headrace {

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
  absl::flat_hash_map<int32_t, StockEdge> stock_edges = {};  // See kStockPeerAttr.
  std::vector<std::shared_ptr<void>> endings = {};  // What has to happen when the plan goes.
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
