#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

namespace headrace::gpu {

// Blocks of memory that are not in use, kept because a driver is slow to give and take them. Which
// one it hands out depends only on which it has, so equal steps get equal addresses. Thread-safe.
class BlockCache {
 public:
  struct Block {
    bool operator<(const Block& other) const {
      return std::tie(size, data) < std::tie(other.size, other.data);
    }

    size_t size = 0;
    std::byte* data = nullptr;
    uint64_t idle_at = 0;  // See Runtime::marks_.
  };

  // Four sizes to each doubling, and none so fine that it wastes a page of a large block.
  static size_t RoundUp(size_t bytes) {
    const size_t step = std::clamp(std::bit_floor(bytes) / 4, size_t{512}, size_t{32} << 20);
    return (bytes + step - 1) / step * step;
  }

  std::optional<Block> Take(size_t size) {
    const std::scoped_lock lock(mutex_);
    const auto it = blocks_.lower_bound({.size = size});
    if (it == blocks_.end() || it->size != size) return std::nullopt;
    return blocks_.extract(it).value();
  }

  void Put(Block block) {
    const std::scoped_lock lock(mutex_);
    blocks_.insert(block);
  }

  std::set<Block> TakeAll() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(blocks_, {});
  }

 private:
  std::mutex mutex_;
  std::set<Block> blocks_;
};

}  // namespace headrace::gpu
