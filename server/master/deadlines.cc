#include "server/master/deadlines.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace headrace {

Deadlines::~Deadlines() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

Deadlines::Id Deadlines::Add(int64_t timeout_ms, std::shared_ptr<CancellationToken> token) {
  constexpr std::chrono::milliseconds kNever = std::chrono::years(100);  // Keeps the sum in range.
  const Clock::time_point when =
      Clock::now() + std::min(std::chrono::milliseconds(timeout_ms), kNever);
  const std::scoped_lock lock(mutex_);
  const Id id(when, next_number_++);
  entries_.emplace(id, Entry{timeout_ms, std::move(token)});
  if (when < next_check_) {
    next_check_ = when;
    changed_.notify_one();
  }
  return id;
}

void Deadlines::Remove(Id id) {
  decltype(entries_)::node_type removed;  // Destroyed after the lock is released.
  const std::scoped_lock lock(mutex_);
  removed = entries_.extract(id);
}

void Deadlines::Watch() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    if (next_check_ == Clock::time_point::max()) {
      changed_.wait(lock);  // wait_until would overflow, and return at once.
    } else if (Clock::now() < next_check_) {
      changed_.wait_until(lock, Clock::time_point(next_check_));
    } else if (entries_.empty()) {
      next_check_ = Clock::time_point::max();
    } else if (next_check_ = entries_.begin()->first.first; next_check_ <= Clock::now()) {
      Entry expired = std::move(entries_.extract(entries_.begin()).mapped());
      lock.unlock();
      std::exchange(expired.token, nullptr)
          ->Cancel(absl::DeadlineExceededError(absl::StrCat(
              "The step did not finish within its timeout of ", expired.timeout_ms, " ms")));
      lock.lock();
    }
  }
}

}  // namespace headrace
