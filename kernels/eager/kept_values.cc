#include "kernels/eager/kept_values.h"

namespace headrace {

ResourceHandle KeptValues::HandleIn(const ResourceManager& resources, uint64_t context) {
  return resources.MakeHandle("eager/contexts", absl::StrCat(context));
}

void KeptValues::FailAbsent(Id id) {
  Fail(Code::kInvalidArgument, "Unable to find the relevant tensor remote_handle: output ",
       id.second, " of op ", id.first, " was released, its op failed, or the task has restarted");
}

// Here and below, what leaves the table is destroyed after the lock is released.
void KeptValues::Put(Id id, Tensor value) {
  const std::scoped_lock lock(mutex_);
  std::swap(values_[id], value);
}

Tensor KeptValues::Find(Id id) {
  const std::scoped_lock lock(mutex_);
  const auto it = values_.find(id);
  return it == values_.end() ? Tensor() : it->second;
}

Tensor KeptValues::Get(Id id) {
  Tensor value = Find(id);
  if (!value.valid()) FailAbsent(id);
  return value;
}

void KeptValues::Release(Id id) {
  decltype(values_)::node_type released;
  const std::scoped_lock lock(mutex_);
  released = values_.extract(id);
}

void KeptValues::Clear() {
  decltype(values_) released;
  const std::scoped_lock lock(mutex_);
  released.swap(values_);
}

}  // namespace headrace
