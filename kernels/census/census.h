// The variables and queues that are alive in this process, whichever container, session or handle
// holds them, for the status page and the metrics. Thread-safe.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "kernels/core/variable.h"

namespace headrace {

struct Census {
  struct VariableEntry {
    std::string name, device;
    DType dtype;
    Shape shape;
    size_t bytes;
  };
  struct QueueEntry {
    std::string name, device;
    int64_t size, capacity;
  };

  // May wait for updates that are in progress.
  static Census Take();

  std::vector<VariableEntry> variables;  // Those that have a value.
  std::vector<QueueEntry> queues;
};

// For as long as the resource lives, `describe` is called with it in every census.
void Enroll(const std::shared_ptr<Resource>& resource,
            std::function<void(Resource&, Census&)> describe);

void EnrollVariable(const std::shared_ptr<Variable>& variable, std::string device);
// A variable that is enrolled.
std::shared_ptr<Variable> NewVariable(std::string name, DType dtype, std::string device);

}  // namespace headrace
