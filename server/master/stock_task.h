// Tasks that are TensorFlow's own server, or the one inside an eager client.
#pragma once

#include "server/master/task_client.h"

namespace headrace {

// What the two ways of using such a task share.
class StockTask : public TaskClient {
 public:
  // It cannot be asked, so it passes for busy.
  void Inspect(uint64_t step, bool settle, ReportCallback done) override;

 protected:
  // Asks for the task's devices.
  StockTask(Worker& worker, const ClusterSpec::Task& task, const Options& options,
            CancellationToken& cancellation);

  StockCaller& caller() const { return caller_; }

 private:
  StockCaller& caller_;
};

// For a session: each plan's share is a graph of tensorflow.WorkerService.
std::unique_ptr<TaskClient> OpenStockSession(Worker& worker, const ClusterSpec::Task& task,
                                             const TaskClient::Options& options,
                                             CancellationToken& cancellation);
// For an eager context, which its client has opened there: each partition is a component function.
std::unique_ptr<TaskClient> OpenStockContext(Worker& worker, const ClusterSpec::Task& task,
                                             const TaskClient::Options& options,
                                             CancellationToken& cancellation);

void ClearStockContainers(Worker& worker, const Route& task,
                          const std::vector<std::string>& containers,
                          CancellationToken& cancellation);

}  // namespace headrace
