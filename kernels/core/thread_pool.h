#pragma once

#include <cstdint>
#include <memory>

#include "absl/functional/any_invocable.h"
#include "absl/functional/function_ref.h"

namespace headrace {

using Task = absl::AnyInvocable<void()>;

// The process's compute threads. Work here never blocks. Thread-safe.
class ThreadPool {
 public:
  explicit ThreadPool(int num_threads);
  // Runs what is queued, then joins the threads.
  ~ThreadPool();

  // How many processors this process may use, going by its affinity mask and cgroup quota.
  static int AvailableCpus();

  int num_threads() const;
  // Whether a task scheduled now would start at once, and whether tasks wait for a thread.
  bool HasIdleThread() const;
  bool HasBacklog() const;

  // `task` must not throw.
  void Schedule(Task task);

  // Covers [0, count) with calls to body(begin, end). The caller works too, and alone if the whole
  // job is small or it is already inside a parallel loop. `item_cost` is a rough count of cycles
  // per item. The first exception is rethrown after the other calls have ended.
  void ParallelFor(int64_t count, int64_t item_cost,
                   absl::FunctionRef<void(int64_t begin, int64_t end)> body);
  // The same for work that comes already divided: calls body(i) for each i in [0, count).
  void ParallelTasks(int64_t count, absl::FunctionRef<void(int64_t index)> body);
  static bool InParallelLoop();

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

// Threads for work that may block: file I/O, dataset producers, waits for other tasks. A task never
// waits for a thread, since one starts whenever none is free; idle ones retire. Thread-safe.
class BlockingPool {
 public:
  BlockingPool();
  // Waits for every task.
  ~BlockingPool();

  // `task` must not throw.
  void Schedule(Task task);

 private:
  class Impl;
  std::shared_ptr<Impl> impl_;
};

// Treats subnormal floats as zero on this thread while it lives, as TensorFlow's kernels do. They
// are also a hundred times slower.
class FlushSubnormals {
 public:
  FlushSubnormals();
  ~FlushSubnormals();
  FlushSubnormals(const FlushSubnormals&) = delete;
  FlushSubnormals& operator=(const FlushSubnormals&) = delete;

 private:
  unsigned saved_;
};

}  // namespace headrace
