#pragma once

#include <atomic>
#include <utility>

namespace headrace {

// A callback that the first of several parties gets, such as an answer and a cancellation.
// Thread-safe.
template <typename Callback>
class Contested {
 public:
  explicit Contested(Callback callback) : callback_(std::move(callback)) {}

  // Null for all but the first caller.
  Callback Take() { return taken_.exchange(true) ? nullptr : std::exchange(callback_, nullptr); }

 private:
  std::atomic<bool> taken_ = false;
  Callback callback_;
};

}  // namespace headrace
