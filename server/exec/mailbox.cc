#include "server/exec/mailbox.h"

namespace headrace {

void Mailbox::Put(TransferKey key, Tensor value) {
  std::unique_lock lock(mutex_);
  if (!cause_.ok()) return;
  const auto it = slots_.try_emplace(std::move(key)).first;
  if (!it->second.receiver) {
    it->second = {.value = std::move(value)};
    return;
  }
  Rendezvous::Receiver receiver = std::move(it->second.receiver);
  slots_.erase(it);
  lock.unlock();
  receiver(absl::OkStatus(), std::move(value));
}

void Mailbox::Announce(TransferKey key, Task request) {
  std::unique_lock lock(mutex_);
  if (!cause_.ok()) return;
  Slot& slot = slots_[std::move(key)];
  if (!slot.receiver) {
    slot.request = std::move(request);
    return;
  }
  lock.unlock();
  request();
}

void Mailbox::Take(TransferKey key, Rendezvous::Receiver receiver) {
  std::unique_lock lock(mutex_);
  if (const absl::Status cause = cause_; !cause.ok()) {
    lock.unlock();
    return receiver(cause, {});
  }
  const auto [it, is_new] = slots_.try_emplace(std::move(key));
  Slot& slot = it->second;
  if (slot.receiver) {
    lock.unlock();
    return receiver(absl::InternalError("Two nodes wait for the same transfer"), {});
  }
  if (is_new || slot.request) {
    slot.receiver = std::move(receiver);
    Task request = std::exchange(slot.request, nullptr);
    lock.unlock();
    if (request) request();
    return;
  }
  Tensor value = std::move(slot.value);
  slots_.erase(it);
  lock.unlock();
  receiver(absl::OkStatus(), std::move(value));
}

void Mailbox::Abort(const absl::Status& cause) {
  decltype(slots_) slots;
  {
    const std::scoped_lock lock(mutex_);
    if (!cause_.ok()) return;
    cause_ = cause;
    slots.swap(slots_);
  }
  for (auto& [key, slot] : slots) {
    if (slot.receiver) slot.receiver(cause, {});
  }
}

}  // namespace headrace
