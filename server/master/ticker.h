#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>

namespace headrace {

// Calls `tick` once a second until the thread is destroyed. Counting ticks, unlike reading a clock,
// takes no notice of a time for which this process was frozen.
inline std::jthread StartTicking(std::function<void()> tick) {
  return std::jthread([tick = std::move(tick)](const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any never;
    std::unique_lock lock(mutex);
    while (!never.wait_for(lock, stop, std::chrono::seconds(1),
                           [&] { return stop.stop_requested(); })) {
      tick();
    }
  });
}

}  // namespace headrace
