#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "server/master/plan.h"

namespace headrace {

// A session's most recently used plans. Thread-safe.
class PlanCache {
 public:
  static constexpr size_t kCapacity = 512;

  explicit PlanCache(size_t capacity = kCapacity) : capacity_(capacity) {}

  static std::string KeyOf(const StepSignature& signature);

  // Null if the plan is absent or still being built. Never blocks for long.
  std::shared_ptr<const Plan> Find(const std::string& key);
  // Of several threads that want one plan, one builds it while the others wait.
  std::shared_ptr<const Plan> FindOrBuild(const std::string& key,
                                          absl::FunctionRef<std::shared_ptr<const Plan>()> build);

  std::vector<std::shared_ptr<const Plan>> All();
  void ForgetIf(absl::FunctionRef<bool(const std::string& key)> condition);

 private:
  struct Entry {
    std::mutex building;
    // Written under the cache's mutex; the plan under both.
    std::shared_ptr<const Plan> plan;
    uint64_t last_use = 0;
  };

  const size_t capacity_;
  std::mutex mutex_;
  absl::flat_hash_map<std::string, std::shared_ptr<Entry>> entries_;
  uint64_t clock_ = 0;
};

}  // namespace headrace
