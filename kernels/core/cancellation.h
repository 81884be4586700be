#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "absl/status/status.h"

namespace headrace {

// Tells everything that works for one step to stop. Whatever waits registers here, and whatever
// loops polls. Thread-safe.
class CancellationToken {
 public:
  using Id = uint64_t;
  using Callback = std::function<void(const absl::Status& cause)>;

  // Runs every registered callback on this thread, with no lock held. The first cause wins.
  void Cancel(const absl::Status& cause);

  bool cancelled() const { return cancelled_.load(std::memory_order_acquire); }
  absl::Status cause() const { return cancelled() ? cause_ : absl::OkStatus(); }
  void ThrowIfCancelled() const;

  // Returns nothing, and drops the callback, if the token is already cancelled. It never runs the
  // callback itself, so the caller may hold a lock that the callback takes.
  std::optional<Id> Register(Callback callback);
  // Never blocks. The callback may be running or about to, so it must own what it touches.
  void Deregister(Id id);

 private:
  std::mutex mutex_;
  std::atomic<bool> cancelled_ = false;
  absl::Status cause_;
  Id next_id_ = 0;
  std::map<Id, Callback> callbacks_;
};

}  // namespace headrace
