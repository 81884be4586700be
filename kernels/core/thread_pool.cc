#include "kernels/core/thread_pool.h"

#include <sched.h>
#include <xmmintrin.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "kernels/cgroup/cgroup.h"
#include "kernels/limits/memory.h"

namespace headrace {
namespace {

// A piece of a parallel loop should outweigh the cost of handing it to another thread.
constexpr double kMinPieceCycles = 20'000;
constexpr int64_t kPiecesPerThread = 4;
// How long a thread looks for more work before it sleeps. It bridges the gaps between the layers of
// a model (`./dev bench resnet50`), yet stays short because clients often share the cores.
constexpr auto kSpinTime = std::chrono::microseconds(60);

thread_local bool in_parallel_loop = false;

// Polls `ready` for kSpinTime, and returns its last answer.
bool SpinUntil(absl::FunctionRef<bool()> ready) {
  const auto deadline = std::chrono::steady_clock::now() + kSpinTime;
  do {
    for (int i = 0; i < 16; ++i) {
      if (ready()) return true;
      _mm_pause();
    }
  } while (std::chrono::steady_clock::now() < deadline);
  return false;
}

// A parallel loop. It lives on its caller's stack, which waits until no helper is inside it.
struct Loop {
  void Work() {
    const bool outer = std::exchange(in_parallel_loop, true);
    for (int64_t i = next++; i < count; i = next++) {
      try {
        const MemoryGuard guard;
        body(i);
      } catch (...) {
        if (!failed.exchange(true)) error = std::current_exception();
        next = count;
      }
    }
    in_parallel_loop = outer;
  }

  const int64_t count;
  const absl::FunctionRef<void(int64_t)> body;
  std::atomic<int64_t> next = 0;
  std::atomic<int> helpers = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr error = nullptr;
};

}  // namespace

class ThreadPool::Impl {
 public:
  explicit Impl(int num_threads) : num_threads_(num_threads), idle_(num_threads) {
    for (int i = 0; i < num_threads; ++i) threads_.emplace_back([this] { Serve(); });
  }

  ~Impl() {
    {
      const std::scoped_lock lock(mutex_);
      stopping_ = true;
    }
    wake_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  int num_threads() const { return num_threads_; }
  int spare_threads() const { return idle_ - num_tasks_; }

  void Schedule(Task task) {
    const MemoryGuard bookkeeping(false);
    std::unique_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    Announce(lock, ++num_tasks_);
  }

  void Run(Loop& loop) {
    std::unique_lock lock(mutex_);
    loops_.push_back(&loop);
    Announce(lock, static_cast<int>(std::min<int64_t>(loop.count, num_threads_)) - 1);
    loop.Work();
    lock.lock();
    std::erase(loops_, &loop);
    lock.unlock();
    if (!SpinUntil([&] { return loop.helpers == 0; })) {
      lock.lock();
      helper_left_.wait(lock, [&] { return loop.helpers == 0; });
    }
    if (loop.error != nullptr) std::rethrow_exception(loop.error);
  }

 private:
  // Releases the lock, and sees to it that `wanted` threads look for work.
  void Announce(std::unique_lock<std::mutex>& lock, int wanted) {
    ++announcements_;
    const int to_wake = std::min(wanted - spinning_, sleeping_);
    lock.unlock();
    for (int i = 0; i < to_wake; ++i) wake_.notify_one();
  }

  // Runs one task or helps with one loop, if there is any.
  bool TryWork(std::unique_lock<std::mutex>& lock) {
    if (!tasks_.empty()) {
      Task task = std::move(tasks_.front());
      tasks_.pop_front();
      --idle_;
      --num_tasks_;
      lock.unlock();
      task();
      task = nullptr;
      lock.lock();
      ++idle_;
      return true;
    }
    for (Loop* loop : loops_) {
      if (loop->next >= loop->count || loop->helpers >= num_threads_ - 1) continue;
      ++loop->helpers;
      --idle_;
      lock.unlock();
      loop->Work();
      lock.lock();
      ++idle_;
      if (--loop->helpers == 0) helper_left_.notify_all();
      return true;
    }
    return false;
  }

  void Serve() {
    const FlushSubnormals flush;
    std::unique_lock lock(mutex_);
    while (true) {
      if (TryWork(lock)) continue;
      if (stopping_) return;
      const uint64_t seen = announcements_;
      ++spinning_;
      lock.unlock();
      SpinUntil([&] { return announcements_ != seen; });
      lock.lock();
      --spinning_;
      if (announcements_ != seen || stopping_) continue;
      ++sleeping_;
      wake_.wait(lock);
      --sleeping_;
    }
  }

  const int num_threads_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::condition_variable helper_left_;
  std::deque<Task> tasks_;
  std::vector<Loop*> loops_;
  int spinning_ = 0;
  int sleeping_ = 0;
  bool stopping_ = false;
  // Written under the lock, and also read without it.
  std::atomic<int> idle_;
  std::atomic<int> num_tasks_ = 0;
  std::atomic<uint64_t> announcements_ = 0;
  std::vector<std::thread> threads_;
};

ThreadPool::ThreadPool(int num_threads) : impl_(std::make_unique<Impl>(num_threads)) {}
ThreadPool::~ThreadPool() = default;

int ThreadPool::AvailableCpus() {
  cpu_set_t mask;
  int cpus = sched_getaffinity(0, sizeof(mask), &mask) == 0
                 ? CPU_COUNT(&mask)
                 : static_cast<int>(std::thread::hardware_concurrency());
  if (const double quota = CgroupCpus(); quota < cpus) {
    cpus = static_cast<int>(std::ceil(quota));
  }
  return std::max(cpus, 1);
}

int ThreadPool::num_threads() const { return impl_->num_threads(); }
bool ThreadPool::HasIdleThread() const { return impl_->spare_threads() > 0; }
bool ThreadPool::HasBacklog() const { return impl_->spare_threads() < 0; }
bool ThreadPool::InParallelLoop() { return in_parallel_loop; }
void ThreadPool::Schedule(Task task) { impl_->Schedule(std::move(task)); }

void ThreadPool::ParallelFor(int64_t count, int64_t item_cost,
                             absl::FunctionRef<void(int64_t, int64_t)> body) {
  if (count <= 0) return;
  const double worthwhile =
      static_cast<double>(count) * static_cast<double>(item_cost) / kMinPieceCycles;
  if (worthwhile < 2 || count == 1 || num_threads() == 1 || in_parallel_loop) return body(0, count);
  const auto pieces = static_cast<int64_t>(
      std::min(worthwhile, static_cast<double>(std::min(count, kPiecesPerThread * num_threads()))));
  const int64_t size = (count + pieces - 1) / pieces;
  ParallelTasks((count + size - 1) / size,
                [&](int64_t i) { body(i * size, std::min(count, (i + 1) * size)); });
}

void ThreadPool::ParallelTasks(int64_t count, absl::FunctionRef<void(int64_t)> body) {
  if (count <= 1 || num_threads() == 1 || in_parallel_loop) {
    for (int64_t i = 0; i < count; ++i) body(i);
    return;
  }
  Loop loop{.count = count, .body = body};
  impl_->Run(loop);
}

FlushSubnormals::FlushSubnormals() : saved_(_mm_getcsr()) {
  constexpr unsigned kFlushResultsAndInputs = 0x8040;
  _mm_setcsr(saved_ | kFlushResultsAndInputs);
}

FlushSubnormals::~FlushSubnormals() { _mm_setcsr(saved_); }

}  // namespace headrace
