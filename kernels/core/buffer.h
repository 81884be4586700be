#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace headrace {

enum class MemorySpace : uint8_t { kHost, kDevice };

// Counted memory behind tensors. A subclass says where the bytes came from and how they go back,
// so a buffer can wrap the heap, a network slice or device memory. A new one has one reference.
class Buffer {
 public:
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

  std::byte* data() const { return data_; }
  size_t size() const { return size_; }
  MemorySpace space() const { return space_; }

  // A frozen buffer never changes again, so what was derived from it (packed weights, say) stays
  // valid for as long as one holds a reference.
  bool frozen() const { return frozen_.load(std::memory_order_relaxed); }
  void Freeze() { frozen_.store(true, std::memory_order_relaxed); }

  bool unique() const { return references_.load(std::memory_order_acquire) == 1; }
  void Ref() { references_.fetch_add(1, std::memory_order_relaxed); }
  void Unref() {
    if (unique() || references_.fetch_sub(1, std::memory_order_acq_rel) == 1) Release();
  }

 protected:
  Buffer(std::byte* data, size_t size, MemorySpace space)
      : data_(data), size_(size), space_(space) {}
  virtual ~Buffer() = default;
  // Frees the bytes and this object.
  virtual void Release() = 0;

 private:
  std::byte* const data_;
  const size_t size_;
  std::atomic<int32_t> references_ = 1;
  const MemorySpace space_;
  std::atomic<bool> frozen_ = false;
};

// Thread-safe. Memory is uninitialized and aligned to 64 bytes.
class Allocator {
 public:
  virtual ~Allocator() = default;
  // Throws RESOURCE_EXHAUSTED rather than return null.
  virtual Buffer* Allocate(size_t bytes) = 0;
  // The most that may be allocated at one time.
  virtual size_t limit() const = 0;
  // Gives cached memory back to the system.
  virtual void Trim() = 0;
};

// Ordinary memory. It keeps large freed blocks for reuse, because touching fresh pages costs more
// than most kernels do.
Allocator& HostAllocator();

}  // namespace headrace
