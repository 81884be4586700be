// The count of this process's memory against its limit. Tensors are always counted, and so is all
// that `new` allocates in a program that links server/cli/counted_new.cc. Thread-safe.
//
// Each thread reports in batches, so the count may be off by kMemoryBatchBytes for each thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace headrace {

inline constexpr int64_t kMemoryBatchBytes = 256 << 10;

// The least of the physical memory and the limits of this process's cgroups.
size_t AvailableMemory();

// Nine tenths of AvailableMemory by default. The rest is for what is not counted, such as code,
// stacks and gRPC's buffers.
size_t MemoryLimit();
void SetMemoryLimit(size_t bytes);
size_t MemoryInUse();

namespace memory_internal {

struct Tally {
  int64_t unreported = 0;
  int64_t batch = 0;  // 0 before the thread's first report, and while it ends.
  bool may_refuse = false;
};
inline constinit thread_local Tally tally;

bool Report(int64_t latest, bool may_refuse);

}  // namespace memory_internal

// Returns false, and counts nothing, if the bytes would pass the limit within a MemoryGuard.
// Elsewhere it never refuses, since libraries and clean-up code could not take that.
inline bool ChargeMemory(size_t bytes) {
  memory_internal::Tally& tally = memory_internal::tally;
  return (tally.unreported += static_cast<int64_t>(bytes)) < tally.batch ||
         memory_internal::Report(static_cast<int64_t>(bytes), tally.may_refuse);
}

inline void RefundMemory(size_t bytes) {
  memory_internal::Tally& tally = memory_internal::tally;
  tally.unreported -= static_cast<int64_t>(bytes);
  if (tally.unreported <= -tally.batch) memory_internal::Report(0, false);
}

// Marks a stretch in which this thread does a client's work, and survives an allocation that
// fails. With `false`, marks a stretch within one where it would not.
class MemoryGuard {
 public:
  explicit MemoryGuard(bool may_refuse = true)
      : outer_(std::exchange(memory_internal::tally.may_refuse, may_refuse)) {}
  ~MemoryGuard() { memory_internal::tally.may_refuse = outer_; }
  MemoryGuard(const MemoryGuard&) = delete;
  MemoryGuard& operator=(const MemoryGuard&) = delete;

 private:
  const bool outer_;
};

}  // namespace headrace
