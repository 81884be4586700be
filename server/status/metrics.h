#pragma once

#include <string>

#include "server/status/status_source.h"

namespace headrace {

// This task's metrics in Prometheus's text format. docs/operations.md lists them.
std::string RenderMetrics(const StatusSource& source);

}  // namespace headrace
