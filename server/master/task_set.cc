#include "server/master/task_set.h"

#include <latch>

#include "kernels/limits/memory.h"

namespace headrace {

void ForEachBlocking(BlockingPool& pool, size_t count, absl::FunctionRef<void(size_t)> body) {
  std::vector<absl::Status> statuses(count);
  const auto remaining = std::make_shared<std::latch>(count);
  const auto run = [&, remaining](size_t i) {
    statuses[i] = Catch([&] { body(i); });
    remaining->count_down();
  };
  for (size_t i = 1; i < count; ++i) pool.Schedule([run, i] { run(i); });
  if (count > 0) run(0);
  remaining->wait();
  for (const absl::Status& status : statuses) ThrowIfError(status);
}

TaskSet::TaskSet(Worker& worker, std::vector<ClusterSpec::Task> tasks, TaskClient::Options options)
    : worker_(worker),
      tasks_(std::move(tasks)),
      options_(std::move(options)),
      entries_(tasks_.size()) {
  for (const ClusterSpec::Task& task : tasks_) names_.push_back(task.name);
  entries_[0].client = TaskClient::OpenLocal(worker, tasks_[0], options_);
}

TaskClient& TaskSet::Open(int task, CancellationToken& cancellation) {
  Entry& entry = entries_[task];
  if (const std::scoped_lock lock(entry.mutex); entry.client != nullptr) return *entry.client;
  // No lock is held while waiting, so each request is bound by its own deadline alone.
  const MemoryGuard networking(false);
  TaskClient::Options options = options_;
  options.position = task;
  std::unique_ptr<TaskClient> client =
      TaskClient::OpenRemote(worker_, tasks_[task], options, cancellation);
  const std::scoped_lock lock(entry.mutex);
  if (entry.client == nullptr) entry.client = std::move(client);
  return *entry.client;
}

void TaskSet::Renew() {
  for (Entry& entry : entries_) {
    std::unique_lock lock(entry.mutex);
    TaskClient* const client = entry.client.get();
    lock.unlock();
    if (client != nullptr) client->Renew();
  }
}

}  // namespace headrace
