#pragma once

#include <chrono>
#include <string>

namespace headrace {
namespace pb {
class ClusterStatus;
class TaskStatus;
}  // namespace pb

class Master;
class Worker;

// Gathers what a task has to say about itself. Thread-safe. Its methods may block.
class StatusSource {
 public:
  StatusSource(Master& master, Worker& worker) : master_(master), worker_(worker) {}

  Master& master() const { return master_; }

  // Without plans, which may be large and which the metrics do not need.
  void DescribeState(pb::TaskStatus& status) const;
  // This task comes first. With `whole_cluster`, the others follow, each with an error unless it
  // answers within a few seconds.
  void Describe(bool whole_cluster, pb::ClusterStatus& status) const;

 private:
  void DescribePlans(pb::TaskStatus& status) const;

  Master& master_;
  Worker& worker_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// Every field is present, under the name that it has in protos/status.proto.
std::string StatusJson(const pb::ClusterStatus& status);

}  // namespace headrace
