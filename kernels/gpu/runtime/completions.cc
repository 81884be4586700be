#include "kernels/gpu/runtime/completions.h"

namespace headrace::gpu {

Completions::Completions() : thread_([this] { Loop(); }) {}

Completions::~Completions() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  lock.unlock();
  changed_.notify_one();
  thread_.join();
}

void Completions::Add(std::unique_ptr<Event> event, Done done) {
  const std::scoped_lock lock(mutex_);
  entries_.push_back({std::move(event), std::move(done)});
  changed_.notify_one();
}

void Completions::Loop() {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return stopping_ || !entries_.empty(); });
    if (entries_.empty()) return;
    Entry entry = std::move(entries_.front());
    entries_.pop_front();
    lock.unlock();
    entry.done(Catch([&] {
      if (entry.event != nullptr) entry.event->Wait();
    }));
  }
}

}  // namespace headrace::gpu
