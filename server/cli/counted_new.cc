// Replaces `new` and `delete` for the whole program, so that strings, graphs, tables and the like
// count against the memory limit.
#include <dlfcn.h>
#include <malloc.h>

#include <cstdlib>
#include <new>
#include <string_view>

#include "kernels/limits/memory.h"

namespace {

// Abseil's containers, Protobuf and others are left damaged by an allocation that throws. Theirs
// are let through, and one of this program's own is refused soon after.
[[gnu::cold]] bool CanTakeRefusal(const void* caller) {
  Dl_info theirs = {}, ours = {};
  return dladdr(caller, &theirs) != 0 &&
         dladdr(reinterpret_cast<const void*>(&CanTakeRefusal), &ours) != 0 &&
         (theirs.dli_fbase == ours.dli_fbase ||
          std::string_view(theirs.dli_fname).find("libstdc++") != std::string_view::npos);
}

// Null if it is refused. A large block is only address space until it is written to.
void* TryAllocate(size_t bytes, const void* caller) noexcept {
  void* const block = std::malloc(bytes);
  if (block == nullptr) return nullptr;
  const size_t size = malloc_usable_size(block);
  if (headrace::ChargeMemory(size)) [[likely]] {
    return block;
  }
  if (CanTakeRefusal(caller)) {
    std::free(block);
    return nullptr;
  }
  const headrace::MemoryGuard regardless(false);
  headrace::ChargeMemory(size);
  return block;
}

void* Allocate(size_t bytes, const void* caller) {
  void* const block = TryAllocate(bytes, caller);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void Free(void* block) noexcept {
  headrace::RefundMemory(malloc_usable_size(block));
  std::free(block);
}

}  // namespace

using Quiet = const std::nothrow_t&;

void* operator new(size_t bytes) { return Allocate(bytes, __builtin_return_address(0)); }
void* operator new[](size_t bytes) { return Allocate(bytes, __builtin_return_address(0)); }
void* operator new(size_t bytes, Quiet) noexcept {
  return TryAllocate(bytes, __builtin_return_address(0));
}
void* operator new[](size_t bytes, Quiet) noexcept {
  return TryAllocate(bytes, __builtin_return_address(0));
}
void operator delete(void* block) noexcept { Free(block); }
void operator delete[](void* block) noexcept { Free(block); }
void operator delete(void* block, size_t) noexcept { Free(block); }
void operator delete[](void* block, size_t) noexcept { Free(block); }
void operator delete(void* block, Quiet) noexcept { Free(block); }
void operator delete[](void* block, Quiet) noexcept { Free(block); }
