// Plans and traces, cut down to what a person can look at.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/graph/partition.h"
#include "server/graph/session_graph.h"

namespace headrace {
namespace pb {
class PlanStatus;
class RunMetadata;
}  // namespace pb

// The first few fetches and targets.
std::string NameOfPlan(const StepSignature& signature);

// Adds the partitions and the transfers.
void SummarizePartitions(const std::vector<Partition>& partitions, pb::PlanStatus& plan);

// A serialized pb::Timeline, or "" if the step was not traced.
std::string SummarizeTrace(const pb::RunMetadata& metadata, int64_t session);

}  // namespace headrace
