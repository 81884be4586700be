#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>

#include "kernels/core/device.h"
#include "kernels/gpu/plugin/backend.h"

namespace headrace::gpu {

// The one thread that waits for a GPU, so that no other has to. Thread-safe.
class Completions {
 public:
  Completions();
  // Waits for every event.
  ~Completions();

  // Calls `done` on that thread once the event is reached, in the order of these calls. Without an
  // event it only keeps that order.
  void Add(std::unique_ptr<Event> event, Done done);

 private:
  struct Entry {
    std::unique_ptr<Event> event;
    Done done;
  };

  void Loop();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Entry> entries_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace headrace::gpu
