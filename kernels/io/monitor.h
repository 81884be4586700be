// Waits that a cancellation token can end. Only for threads of the blocking pool.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>

#include "absl/functional/function_ref.h"
#include "kernels/core/cancellation.h"

namespace headrace {

// A mutex with its condition variable.
class BlockingMonitor {
 public:
  using Lock = std::unique_lock<std::mutex>;

  Lock Acquire() { return Lock(state_->mutex); }
  void NotifyAll() { state_->changed.notify_all(); }
  // Returns once `ready` holds, or throws the token's cause. Either way `lock` is held again.
  void Wait(Lock& lock, CancellationToken& token, absl::FunctionRef<bool()> ready);

 private:
  struct State {
    std::mutex mutex;
    std::condition_variable changed;
  };
  // Shared with the token's callback, which may outlive the monitor.
  const std::shared_ptr<State> state_ = std::make_shared<State>();
};

// A mutex that may be held through a long wait, because those who queue for it can be cancelled.
class Turnstile {
 public:
  class Turn {
   public:
    Turn(Turnstile& turnstile, CancellationToken& token);
    ~Turn();
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

   private:
    Turnstile& turnstile_;
  };

 private:
  BlockingMonitor monitor_;
  bool taken_ = false;
};

}  // namespace headrace
