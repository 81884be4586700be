#include "kernels/limits/memory.h"

#include <malloc.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <fstream>

#include "kernels/cgroup/cgroup.h"

namespace headrace {
namespace {

constinit std::atomic<int64_t> in_use = 0;
constinit std::atomic<size_t> limit = 0;  // 0 until it is set or asked for.
constinit std::atomic<size_t> growth_since_check = 0;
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

// Freed memory stays with the thread that had it, so the process can outgrow its limit while the
// count does not. Looking costs microseconds, and giving back milliseconds.
void GiveBackIfOverLimit(size_t growth) {
  const size_t most = limit;
  // Reading allocates, and a thread that is ending would report that at once.
  if (most == 0 || memory_internal::tally.batch == 0 ||
      growth_since_check.fetch_add(growth) + growth < most / 32)
    return;
  growth_since_check = 0;
  const MemoryGuard reading(false);
  size_t size = 0, resident = 0, shared = 0;
  std::ifstream("/proc/self/statm") >> size >> resident >> shared;
  if ((resident - shared) * sysconf(_SC_PAGESIZE) + growth > most) malloc_trim(0);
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
  const int64_t change = std::exchange(tally.unreported, 0);
  const int64_t total = in_use += change;
  if (may_refuse && std::cmp_greater(total, MemoryLimit())) {
    in_use -= latest;
    return false;
  }
  if (change > 0) GiveBackIfOverLimit(change);
  return true;
}

}  // namespace headrace
