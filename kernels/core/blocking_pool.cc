#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <system_error>
#include <thread>

#include "kernels/core/thread_pool.h"
#include "kernels/limits/memory.h"

namespace headrace {

// The threads are detached, and each shares ownership of this state.
class BlockingPool::Impl : public std::enable_shared_from_this<Impl> {
 public:
  // One thread never retires, so that a task always has one to wait for.
  void Start() {
    const std::scoped_lock lock(mutex_);
    AddThread();
  }

  void Schedule(Task task) {
    const MemoryGuard bookkeeping(false);
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    if (tasks_.size() <= idle_) return wake_.notify_one();
    try {
      AddThread();
    } catch (const std::system_error&) {
      wake_.notify_one();
    }
  }

  void Stop() {
    std::unique_lock lock(mutex_);
    stopping_ = true;
    wake_.notify_all();
    retired_.wait(lock, [&] { return threads_ == 0; });
  }

 private:
  void AddThread() {
    std::thread([self = shared_from_this()] { self->Serve(); }).detach();
    ++threads_;
    ++idle_;
  }

  void Serve() {
    constexpr auto kIdleTime = std::chrono::seconds(10);
    const FlushSubnormals flush;
    std::unique_lock lock(mutex_);
    while (true) {
      wake_.wait_for(lock, kIdleTime, [&] { return stopping_ || !tasks_.empty(); });
      if (tasks_.empty() && !stopping_ && threads_ == 1) continue;
      --idle_;
      if (tasks_.empty()) break;
      Task task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      task();
      task = nullptr;
      lock.lock();
      ++idle_;
    }
    --threads_;
    retired_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::condition_variable retired_;
  std::deque<Task> tasks_;
  size_t threads_ = 0;
  size_t idle_ = 0;
  bool stopping_ = false;
};

BlockingPool::BlockingPool() : impl_(std::make_shared<Impl>()) { impl_->Start(); }
BlockingPool::~BlockingPool() { impl_->Stop(); }
void BlockingPool::Schedule(Task task) { impl_->Schedule(std::move(task)); }

}  // namespace headrace
