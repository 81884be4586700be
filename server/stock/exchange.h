#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "kernels/core/cancellation.h"
#include "server/exec/rendezvous.h"

namespace headrace {

// The values that this task has for receivers that go by TensorFlow's rendezvous keys. Those pull
// what they need, and may ask before or after it is there. Thread-safe; callbacks run with no lock
// held.
class Exchange {
 public:
  using Token = std::shared_ptr<CancellationToken>;

  // A step of a TensorFlow master keeps its values, or its failure, until that master closes it, or
  // the session or context numbered `owner` ends.
  void Open(uint64_t step, int64_t owner);
  void Fail(uint64_t step, const absl::Status& cause);
  void Close(uint64_t step);
  void CloseAllOf(int64_t owner);

  // The value is dropped unless the step is open.
  void Put(uint64_t step, const std::string& key, Tensor value);
  // For any step. `taken` is called once the value has been, or else is withdrawn by `token`.
  void Offer(uint64_t step, const std::string& key, Tensor value, Token token, Done taken);
  // Calls `receiver` exactly once, and at the latest when `token` is cancelled.
  void Take(uint64_t step, const std::string& key, Token token, Rendezvous::Receiver receiver);
  // Fails the oldest such receiver, as if its token had been cancelled.
  void Dismiss(uint64_t step, const std::string& key, const Token& token);

 private:
  // A value, or one who waits for it.
  struct Party {
    void Fail(const absl::Status& cause);

    Tensor value = {};
    Done taken = nullptr;
    Rendezvous::Receiver receiver = nullptr;
    Token token = nullptr;
    CancellationToken::Id watch = 0;
    uint64_t id = 0;
  };
  struct Step {
    std::optional<int64_t> owner;
    absl::Status failure;
    // Each has parties of one kind, oldest first. A caller may use one key again within a step.
    absl::flat_hash_map<std::string, std::list<Party>> queues;
  };

  void Meet(uint64_t step, const std::string& key, Party party);
  void Withdraw(uint64_t step, const std::string& key,
                absl::FunctionRef<bool(const Party&)> matches, const absl::Status& cause);
  void DropIfEmpty(uint64_t step, const std::string& key);
  static void FailAll(Step& step, const absl::Status& cause);

  std::mutex mutex_;
  absl::flat_hash_map<uint64_t, Step> steps_;
  uint64_t last_id_ = 0;
};

}  // namespace headrace
