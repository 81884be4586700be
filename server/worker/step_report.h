// What a task says about its share of a running step.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "server/exec/run_monitor.h"
#include "server/worker/task_plan.h"

namespace headrace {

// A serialized pb::StepReport, from the states of the step's runs.
std::string EncodeStepReport(const std::vector<RunState>& runs, uint64_t transfers,
                             const std::map<int, Route>& routes);

// The name of the node whose value a _Send or a _Recv carries.
std::string TransferredNode(const NodeInfo& transfer);

// A user's text, as short and as valid as a status needs it.
std::string ShownText(std::string_view text);

}  // namespace headrace
