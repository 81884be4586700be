#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "kernels/core/cancellation.h"

namespace headrace {

// Cancels tokens with DEADLINE_EXCEEDED when their time is up. Thread-safe.
class Deadlines {
 public:
  using Clock = std::chrono::steady_clock;
  using Id = std::pair<Clock::time_point, uint64_t>;

  Deadlines() : thread_([this] { Watch(); }) {}
  ~Deadlines();

  Id Add(int64_t timeout_ms, std::shared_ptr<CancellationToken> token);
  void Remove(Id id);

 private:
  struct Entry {
    int64_t timeout_ms;
    std::shared_ptr<CancellationToken> token;
  };

  void Watch();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<Id, Entry> entries_;
  uint64_t next_number_ = 0;
  // A later deadline need not wake the thread, so a stream of steps with one timeout never does.
  Clock::time_point next_check_ = Clock::time_point::max();
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace headrace
