#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "server/exec/cancellation_watch.h"
#include "server/exec/mailbox.h"
#include "server/exec/run_monitor.h"
#include "server/stock/stock_link.h"
#include "server/transport/switchboard.h"
#include "server/worker/task_plan.h"

namespace headrace {

// One step on one task: the runs of its partitions, and the rendezvous between them and other
// tasks. It can receive values before it is started. Thread-safe.
class Step final : public Rendezvous, public std::enable_shared_from_this<Step> {
 public:
  // Past this many bytes pushed to other tasks, large values wait for their receivers.
  static constexpr int64_t kPushBudgetBytes = int64_t{256} << 20;

  static std::shared_ptr<Step> Create(uint64_t session, uint64_t id, StockLink& stock);
  ~Step() override;

  // At most once. `done` is called when no partition is left running. `observe` is empty, or a
  // serialized RunOptions that asks for a trace or a watch.
  void Start(std::shared_ptr<const TaskPlan> plan, std::vector<Tensor> feeds,
             const std::string& observe, Switchboard& switchboard, TaskCallback done);
  // Before Start: makes this a share of a TensorFlow master's step, which is open in the Exchange.
  void Join(uint64_t stock_step) { stock_step_ = stock_step; }
  // True for the first caller alone, who may then start the step.
  bool TryClaim() { return !claimed_.exchange(true); }
  bool claimed() const { return claimed_; }

  const std::shared_ptr<CancellationToken>& cancellation() const { return cancellation_; }
  Mailbox& mailbox() { return mailbox_; }
  // Takes a kTensor, kOffer or kPull.
  void OnTransfer(const std::shared_ptr<Peer>& from, Message message);
  // Says what the step is doing. With `settle`, it first lets all arrive that its peers have sent.
  void Inspect(bool settle, ReportCallback done);

  bool Push(int task, const TransferKey& key, Tensor& value) override;
  void Offer(int task, TransferKey key, Tensor value, Done done) override;
  void Flush() override;
  void Recv(TransferKey key, Receiver receiver) override;

 private:
  struct Destination {
    std::shared_ptr<Peer> peer;
    uint64_t session = 0;
    CancellationWatch watch;
  };
  struct Offered {
    int task = 0;
    Tensor value;
    Done done;
  };
  struct PartState {
    std::vector<Tensor> args;
    std::vector<Tensor> results;
    std::vector<std::unique_ptr<Observer>> observers;
    RunMonitor monitor;
  };

  Step(uint64_t session, uint64_t id, StockLink& stock);
  const StockEdge* StockEdgeOf(const TransferKey& key) const;
  void OnCancel(const absl::Status& cause);
  void AddObservers(const std::string& observe);
  std::string ExportObservations();
  std::string Report();
  void OnConnected();
  void RunPart(size_t index);
  void Finish();
  bool PacesLoop(int64_t bytes);
  void HandOver(const TransferKey& key);
  void SendValue(int task, const TransferKey& key, Tensor value);
  Message TransferMessage(Message::Kind kind, uint64_t session, const TransferKey& key) const;

  const uint64_t session_;
  const uint64_t id_;
  StockLink& stock_;
  std::optional<uint64_t> stock_step_;
  const std::shared_ptr<CancellationToken> cancellation_ = std::make_shared<CancellationToken>();
  Mailbox mailbox_;
  std::atomic<bool> claimed_ = false;

  // Set by Start.
  std::shared_ptr<const TaskPlan> plan_;
  absl::flat_hash_map<int, Destination> destinations_;
  std::vector<PartState> parts_;
  TaskCallback done_;
  std::atomic<size_t> unconnected_ = 0;
  std::atomic<size_t> running_ = 0;
  std::atomic<int64_t> pushed_bytes_ = 0;
  std::atomic<uint64_t> loop_bytes_ = 0;
  std::atomic<uint64_t> transfers_ = 0;  // Sent and received.
  std::atomic<bool> launched_ = false;   // Every partition has been started.

  std::mutex mutex_;
  absl::flat_hash_map<TransferKey, Offered> offers_;
};

}  // namespace headrace
