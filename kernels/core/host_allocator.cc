#include <malloc.h>
#include <sys/mman.h>

#include <bit>
#include <cstdlib>
#include <deque>
#include <memory>
#include <mutex>
#include <new>

#include "kernels/core/buffer.h"
#include "kernels/core/error.h"
#include "kernels/limits/memory.h"

namespace headrace {
namespace {

constexpr size_t kAlignment = 64;
constexpr size_t kHugePage = size_t{2} << 20;
#ifdef HEADRACE_SANITIZER
constexpr size_t kLargeBlock = size_t{1} << 30;  // The sanitizer has to see each block's bounds.
#else
constexpr size_t kLargeBlock = size_t{64} << 10;
#endif
constexpr size_t kMaxCachedBytes = size_t{512} << 20;
constexpr size_t kMaxCachedBlocks = 512;

[[noreturn]] void FailToAllocate(size_t bytes) {
  Fail(Code::kResourceExhausted, "Out of memory when allocating ", bytes, " bytes: ", MemoryInUse(),
       " are in use, and the task's limit is ", MemoryLimit(), " (--memory-limit)");
}

// The header and the bytes share one malloc block.
class SmallBuffer final : public Buffer {
 public:
  static Buffer* Create(size_t bytes) {
    size_t room = bytes + kAlignment - 1;
    if (!ChargeMemory(bytes + kOverhead)) FailToAllocate(bytes);
    auto* block = static_cast<std::byte*>(std::malloc(bytes + kOverhead));
    if (block == nullptr) {
      RefundMemory(bytes + kOverhead);
      FailToAllocate(bytes);
    }
    void* data = block + sizeof(SmallBuffer);
    std::align(kAlignment, bytes, data, room);
    return new (block) SmallBuffer(static_cast<std::byte*>(data), bytes);
  }

 private:
  static constexpr size_t kOverhead = sizeof(Buffer) + kAlignment - 1;

  SmallBuffer(std::byte* data, size_t size) : Buffer(data, size, MemorySpace::kHost) {}
  void Release() override {
    static_assert(sizeof(SmallBuffer) == sizeof(Buffer));
    RefundMemory(size() + kOverhead);
    this->~SmallBuffer();
    std::free(this);
  }
};

struct Block {
  std::byte* data;
  size_t size;
};

class CachingAllocator final : public Allocator {
 public:
  Buffer* Allocate(size_t bytes) override;
  size_t limit() const override { return MemoryLimit(); }
  void Trim() override;
  void Return(Block block);

 private:
  Block Obtain(size_t size);
  void EvictOldest();

  std::mutex mutex_;
  std::deque<Block> cached_;  // Oldest first.
  size_t cached_bytes_ = 0;
};

class LargeBuffer final : public Buffer {
 public:
  LargeBuffer(CachingAllocator& owner, Block block, size_t bytes)
      : Buffer(block.data, bytes, MemorySpace::kHost), owner_(owner), block_(block) {}

 private:
  void Release() override {
    owner_.Return(block_);
    delete this;
  }

  CachingAllocator& owner_;
  const Block block_;
};

Buffer* CachingAllocator::Allocate(size_t bytes) {
  if (bytes < kLargeBlock) return SmallBuffer::Create(bytes);
  if (bytes > limit()) FailToAllocate(bytes);
  // Four size classes to each doubling, for blocks that may be cached.
  const size_t step = bytes > kMaxCachedBytes ? kHugePage : std::bit_floor(bytes) / 4;
  const size_t size = (bytes + step - 1) / step * step;
  // Every caller is ready for a large tensor to be refused.
  if (const MemoryGuard guard; !ChargeMemory(size)) FailToAllocate(bytes);
  const MemoryGuard bookkeeping(false);
  return new LargeBuffer(*this, Obtain(size), bytes);
}

Block CachingAllocator::Obtain(size_t size) {
  const std::scoped_lock lock(mutex_);
  // The newest block of the class is the likeliest to be in the processor's cache.
  for (auto it = cached_.rbegin(); it != cached_.rend(); ++it) {
    if (it->size != size) continue;
    const Block block = *it;
    cached_.erase(std::next(it).base());
    cached_bytes_ -= size;
    return block;
  }
  while (!cached_.empty() && MemoryInUse() + cached_bytes_ > limit()) EvictOldest();
  void* data = nullptr;
  while (posix_memalign(&data, size >= kHugePage ? kHugePage : kAlignment, size) != 0) {
    if (cached_.empty()) {
      RefundMemory(size);
      FailToAllocate(size);
    }
    EvictOldest();
  }
  if (size >= kHugePage) madvise(data, size, MADV_HUGEPAGE);
  return {static_cast<std::byte*>(data), size};
}

void CachingAllocator::Return(Block block) {
  RefundMemory(block.size);
  // The cache is not counted, so it has to fit in what the default limit leaves.
  const size_t capacity = std::min(kMaxCachedBytes, limit() / 16);
  if (block.size > capacity) return std::free(block.data);
  const MemoryGuard bookkeeping(false);
  const std::scoped_lock lock(mutex_);
  cached_.push_back(block);
  cached_bytes_ += block.size;
  while (cached_bytes_ > capacity || cached_.size() > kMaxCachedBlocks) EvictOldest();
}

void CachingAllocator::EvictOldest() {
  std::free(cached_.front().data);
  cached_bytes_ -= cached_.front().size;
  cached_.pop_front();
}

void CachingAllocator::Trim() {
  {
    const std::scoped_lock lock(mutex_);
    while (!cached_.empty()) EvictOldest();
  }
  malloc_trim(0);
}

}  // namespace

Allocator& HostAllocator() {
  static auto* const allocator = new CachingAllocator;
  return *allocator;
}

}  // namespace headrace
