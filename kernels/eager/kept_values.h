#pragma once

#include <cstdint>
#include <mutex>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "kernels/core/resource.h"

namespace headrace {

// The tensors that one eager client has on one task. They are all in host memory.
class KeptValues final : public Resource {
 public:
  static constexpr std::string_view kTypeName = "eager context";
  // The number of the call that made the value, and which of its results it is.
  using Id = std::pair<int64_t, int64_t>;

  // Where a context's values are found on each of the task's devices.
  static ResourceHandle HandleIn(const ResourceManager& resources, uint64_t context);
  // The error for a value that is not here, in the words that ClusterCoordinator looks for.
  [[noreturn]] static void FailAbsent(Id id);

  void Put(Id id, Tensor value);
  // Not valid() if it is absent.
  Tensor Find(Id id);
  Tensor Get(Id id);
  void Release(Id id);
  void Clear();

 private:
  std::mutex mutex_;
  absl::flat_hash_map<Id, Tensor> values_;
};

}  // namespace headrace
