#include "kernels/limits/memory.h"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>

#include "kernels/cgroup/cgroup.h"

namespace headrace {
namespace {

constinit std::atomic<int64_t> in_use = 0;
constinit std::atomic<size_t> limit = 0;  // 0 until it is set or asked for.
constinit thread_local bool has_reported = false;

// What a thread has not reported when it ends would otherwise be lost to the count for good.
void ReportWhenThreadEnds() {
  static const pthread_key_t key = [] {
    pthread_key_t made = 0;
    pthread_key_create(&made, [](void*) {
      memory_internal::tally.batch = 0;
      memory_internal::Report(0, false);
    });
    return made;
  }();
  pthread_setspecific(key, &memory_internal::tally);
}

}  // namespace

size_t AvailableMemory() {
  const auto physical = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return static_cast<size_t>(std::min(physical, CgroupMemoryBytes()));
}

size_t MemoryLimit() {
  if (limit == 0) {
    const MemoryGuard reading(false);
    size_t unset = 0;
    limit.compare_exchange_strong(unset, AvailableMemory() / 10 * 9);
  }
  return limit;
}

void SetMemoryLimit(size_t bytes) { limit = bytes; }

size_t MemoryInUse() { return std::max<int64_t>(in_use, 0); }

bool memory_internal::Report(int64_t latest, bool may_refuse) {
  if (!std::exchange(has_reported, true)) {
    tally.batch = kMemoryBatchBytes;
    ReportWhenThreadEnds();
  }
  const int64_t total = in_use += std::exchange(tally.unreported, 0);
  if (!may_refuse || std::cmp_less_equal(total, MemoryLimit())) return true;
  in_use -= latest;
  return false;
}

}  // namespace headrace
