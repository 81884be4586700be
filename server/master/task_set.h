#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "server/graph/placer.h"
#include "server/master/task_client.h"

namespace headrace {

// Calls body(i) for each i in [0, count) on threads that may block, and waits for all. Rethrows the
// failure with the lowest i.
void ForEachBlocking(BlockingPool& pool, size_t count, absl::FunctionRef<void(size_t)> body);

// The tasks that one session can see. Each is contacted when it is first needed. Thread-safe.
class TaskSet {
 public:
  // The first task is this process.
  TaskSet(Worker& worker, std::vector<ClusterSpec::Task> tasks, TaskClient::Options options);

  int size() const { return static_cast<int>(tasks_.size()); }
  // May block and throw. A failure is not remembered.
  TaskClient& Open(int task, CancellationToken& cancellation);
  // For a task that has been opened.
  TaskClient& operator[](int task) const { return *entries_[task].client; }

  // Renews the session on the tasks that have been opened. Never blocks.
  void Renew();

  // The set as the placer sees it, on behalf of one request.
  class Catalog final : public DeviceCatalog {
   public:
    Catalog(TaskSet& set, CancellationToken& cancellation)
        : set_(set), cancellation_(cancellation) {}
    const std::vector<DeviceName>& tasks() const override { return set_.names_; }
    std::span<const DeviceInfo> DevicesOf(int task) override {
      return set_.Open(task, cancellation_).devices();
    }
    std::optional<std::vector<EdgeType>> AskOutputs(const Node& node,
                                                    const std::vector<EdgeType>& inputs) override {
      return set_[node.device->task].AskOutputs(node, inputs, cancellation_);
    }

   private:
    TaskSet& set_;
    CancellationToken& cancellation_;
  };

 private:
  struct Entry {
    std::mutex mutex;
    std::unique_ptr<TaskClient> client;
  };

  Worker& worker_;
  const std::vector<ClusterSpec::Task> tasks_;
  const TaskClient::Options options_;
  std::vector<DeviceName> names_;
  std::deque<Entry> entries_;
};

}  // namespace headrace
