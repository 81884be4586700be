#pragma once

#include <cstdint>
#include <deque>
#include <mutex>

#include "absl/container/flat_hash_set.h"
#include "kernels/core/error.h"

namespace headrace {

// The latest request ids, so that a request that is sent twice takes effect once. Thread-safe.
class RecentRequests {
 public:
  // Throws ABORTED on a repeat. An id of 0 is never one.
  void Admit(int64_t id) {
    constexpr size_t kCapacity = 100'000;
    if (id == 0) return;
    const std::scoped_lock lock(mutex_);
    if (!ids_.insert(id).second)
      Fail(Code::kAborted, "The request ", id, " has been received before");
    order_.push_back(id);
    if (order_.size() <= kCapacity) return;
    ids_.erase(order_.front());
    order_.pop_front();
  }

 private:
  std::mutex mutex_;
  absl::flat_hash_set<int64_t> ids_;
  std::deque<int64_t> order_;
};

}  // namespace headrace
