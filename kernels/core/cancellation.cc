#include "kernels/core/cancellation.h"

#include "kernels/core/error.h"
#include "kernels/limits/memory.h"

namespace headrace {

void CancellationToken::Cancel(const absl::Status& cause) {
  std::map<Id, Callback> callbacks;
  {
    const std::scoped_lock lock(mutex_);
    if (cancelled()) return;
    cause_ = cause;
    cancelled_.store(true, std::memory_order_release);
    callbacks.swap(callbacks_);
  }
  const MemoryGuard cleaning_up(false);
  for (const auto& [id, callback] : callbacks) callback(cause);
}

void CancellationToken::ThrowIfCancelled() const {
  if (cancelled()) Throw(cause_);
}

std::optional<CancellationToken::Id> CancellationToken::Register(Callback callback) {
  const std::scoped_lock lock(mutex_);
  if (cancelled()) return std::nullopt;
  callbacks_.emplace(next_id_, std::move(callback));
  return next_id_++;
}

void CancellationToken::Deregister(Id id) {
  decltype(callbacks_)::node_type removed;  // Destroyed after the lock is released.
  const std::scoped_lock lock(mutex_);
  removed = callbacks_.extract(id);
}

}  // namespace headrace
