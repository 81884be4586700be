#include "kernels/census/census.h"

#include <mutex>

namespace headrace {
namespace {

struct Entry {
  std::weak_ptr<Resource> resource;
  std::function<void(Resource&, Census&)> describe;
};

struct Roll {
  std::mutex mutex;
  std::vector<Entry> entries;
  size_t prune_at = 0;
};

Roll& TheRoll() {
  static auto* const roll = new Roll;
  return *roll;
}

}  // namespace

Census Census::Take() {
  std::unique_lock lock(TheRoll().mutex);
  const std::vector<Entry> entries = TheRoll().entries;
  lock.unlock();
  Census census;
  for (const Entry& entry : entries) {
    if (const std::shared_ptr<Resource> alive = entry.resource.lock())
      entry.describe(*alive, census);
  }
  return census;
}

void Enroll(const std::shared_ptr<Resource>& resource,
            std::function<void(Resource&, Census&)> describe) {
  Roll& roll = TheRoll();
  const std::scoped_lock lock(roll.mutex);
  if (roll.entries.size() >= roll.prune_at) {
    std::erase_if(roll.entries, [](const Entry& entry) { return entry.resource.expired(); });
    roll.prune_at = 2 * roll.entries.size() + 64;
  }
  roll.entries.push_back({resource, std::move(describe)});
}

void EnrollVariable(const std::shared_ptr<Variable>& variable, std::string device) {
  Enroll(variable, [device = std::move(device)](Resource& resource, Census& census) {
    auto& own = static_cast<Variable&>(resource);
    const std::scoped_lock lock(own.mutex);
    if (!own.value.valid()) return;
    census.variables.push_back(
        {own.name, device, own.dtype, own.value.shape(), own.value.num_bytes()});
  });
}

std::shared_ptr<Variable> NewVariable(std::string name, DType dtype, std::string device) {
  auto made = std::make_shared<Variable>(std::move(name), dtype);
  EnrollVariable(made, std::move(device));
  return made;
}

}  // namespace headrace
