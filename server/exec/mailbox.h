#pragma once

#include <mutex>

#include "absl/container/flat_hash_map.h"
#include "server/exec/rendezvous.h"

namespace headrace {

// Pairs the values sent to one task during one step with their receivers. Either side may come
// first. Thread-safe; callbacks run with no lock held.
class Mailbox {
 public:
  void Put(TransferKey key, Tensor value);
  // Says that the value is to be had on request. `request` runs once a receiver waits for it.
  void Announce(TransferKey key, Task request);
  void Take(TransferKey key, Rendezvous::Receiver receiver);
  // Fails present and future Takes, and drops later Puts. The first cause wins.
  void Abort(const absl::Status& cause);

 private:
  // Holds one of the three at a time.
  struct Slot {
    Tensor value;
    Rendezvous::Receiver receiver;
    Task request;
  };

  std::mutex mutex_;
  absl::Status cause_;
  absl::flat_hash_map<TransferKey, Slot> slots_;
};

}  // namespace headrace
