#include "server/master/plan_cache.h"

#include <algorithm>

namespace headrace {

std::string PlanCache::KeyOf(const StepSignature& signature) {
  std::string key;
  for (const auto* names :
       {&signature.feeds, &signature.fetches, &signature.targets, &signature.watched}) {
    for (const std::string& name : *names) absl::StrAppend(&key, name.size(), " ", name);
    key += ';';
  }
  if (signature.watches_all) key += '*';
  return key;
}

std::shared_ptr<const Plan> PlanCache::Find(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  const auto it = entries_.find(key);
  if (it == entries_.end()) return nullptr;
  it->second->last_use = ++clock_;
  return it->second->plan;
}

std::vector<std::shared_ptr<const Plan>> PlanCache::All() {
  const std::scoped_lock lock(mutex_);
  std::vector<std::shared_ptr<const Plan>> plans;
  for (const auto& [key, entry] : entries_) {
    if (entry->plan != nullptr) plans.push_back(entry->plan);
  }
  return plans;
}

void PlanCache::ForgetIf(absl::FunctionRef<bool(const std::string& key)> condition) {
  std::vector<std::shared_ptr<Entry>> forgotten;  // Destroyed with no lock held.
  const std::scoped_lock lock(mutex_);
  absl::erase_if(entries_, [&](const auto& entry) {
    const bool matches = condition(entry.first);
    if (matches) forgotten.push_back(entry.second);
    return matches;
  });
}

std::shared_ptr<const Plan> PlanCache::FindOrBuild(
    const std::string& key, absl::FunctionRef<std::shared_ptr<const Plan>()> build) {
  decltype(entries_)::node_type evicted;  // Destroyed with no lock held.
  std::unique_lock lock(mutex_);
  if (entries_.size() >= capacity_ && !entries_.contains(key)) {
    evicted = entries_.extract(std::ranges::min_element(
        entries_, {}, [](const auto& entry) { return entry.second->last_use; }));
  }
  const std::shared_ptr<Entry> entry =
      entries_.try_emplace(key, std::make_shared<Entry>()).first->second;
  entry->last_use = ++clock_;
  lock.unlock();

  const std::scoped_lock building(entry->building);
  if (entry->plan != nullptr) return entry->plan;
  std::shared_ptr<const Plan> plan = build();
  const std::scoped_lock publishing(mutex_);
  return entry->plan = std::move(plan);
}

}  // namespace headrace
