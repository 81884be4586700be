#include "kernels/io/monitor.h"

namespace headrace {

void BlockingMonitor::Wait(Lock& lock, CancellationToken& token, absl::FunctionRef<bool()> ready) {
  if (ready()) return;
  const auto id = token.Register([state = state_](const absl::Status& /*cause*/) {
    const std::scoped_lock guard(state->mutex);
    state->changed.notify_all();
  });
  state_->changed.wait(lock, [&] { return token.cancelled() || ready(); });
  if (id) token.Deregister(*id);
  token.ThrowIfCancelled();
}

Turnstile::Turn::Turn(Turnstile& turnstile, CancellationToken& token) : turnstile_(turnstile) {
  BlockingMonitor::Lock lock = turnstile_.monitor_.Acquire();
  turnstile_.monitor_.Wait(lock, token, [&] { return !turnstile_.taken_; });
  turnstile_.taken_ = true;
}

Turnstile::Turn::~Turn() {
  const BlockingMonitor::Lock lock = turnstile_.monitor_.Acquire();
  turnstile_.taken_ = false;
  turnstile_.monitor_.NotifyAll();
}

}  // namespace headrace
