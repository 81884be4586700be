#include "kernels/core/resource.h"

#include <algorithm>
#include <atomic>

#include "absl/strings/ascii.h"

namespace headrace {
namespace {

std::string_view OrDefault(std::string_view container) {
  return container.empty() ? "localhost" : container;
}

bool IsContainerName(std::string_view name) {
  const auto allowed = [](char c) {
    return absl::ascii_isalnum(c) || c == '.' || c == '-' || c == '/' || c == '_';
  };
  return std::ranges::all_of(name, allowed) && name[0] != '-' && name[0] != '/';
}

}  // namespace

Tensor HandleTensor(ResourceHandle handle) {
  Tensor tensor(DType::kResource, {});
  tensor.mutable_flat<Variant>()[0] = Variant(std::make_shared<ResourceHandle>(std::move(handle)));
  return tensor;
}

const ResourceHandle& HandleOf(const Tensor& tensor) {
  Require(tensor.dtype() == DType::kResource, "Expected a resource but got ", tensor.dtype());
  Require(tensor.num_elements() > 0 && !tensor.raw<Variant>()->empty(),
          "The resource handle is empty");
  const auto* handle = dynamic_cast<const ResourceHandle*>(tensor.raw<Variant>()->get());
  Require(handle != nullptr, "The resource tensor does not hold a handle");
  return *handle;
}

ResourceHandle ResourceManager::MakeHandle(std::string_view container, std::string name) const {
  Require(IsContainerName(OrDefault(container)), "The container name '", container,
          "' has invalid characters");
  ResourceHandle handle;
  handle.device = device_;
  handle.container = OrDefault(container);
  handle.name = std::move(name);
  return handle;
}

std::string ResourceManager::PrivateName(std::string_view hint) {
  static std::atomic<uint64_t> next = 0;
  return absl::StrCat("_", next++, "_", hint);
}

std::shared_ptr<Resource> ResourceManager::FindAny(const ResourceHandle& handle) {
  if (handle.owned != nullptr) return handle.owned;
  Require(handle.device == device_, "The resource '", handle.name, "' is on ", handle.device,
          " and cannot be used from ", device_);
  const std::scoped_lock lock(mutex_);
  const auto container = containers_.find(OrDefault(handle.container));
  if (container == containers_.end()) return nullptr;
  const auto entry = container->second.find(handle.name);
  return entry == container->second.end() ? nullptr : entry->second;
}

std::shared_ptr<Resource> ResourceManager::Insert(const ResourceHandle& handle,
                                                  std::shared_ptr<Resource> fresh) {
  const std::scoped_lock lock(mutex_);
  Container& container = containers_[std::string(OrDefault(handle.container))];
  return container.try_emplace(handle.name, std::move(fresh)).first->second;
}

bool ResourceManager::Remove(const ResourceHandle& handle) {
  Container::node_type removed;
  const std::scoped_lock lock(mutex_);
  const auto container = containers_.find(OrDefault(handle.container));
  if (container == containers_.end()) return false;
  removed = container->second.extract(handle.name);
  if (container->second.empty()) containers_.erase(container);
  return !removed.empty();
}

void ResourceManager::ClearContainer(std::string_view container) {
  decltype(containers_)::node_type removed;
  const std::scoped_lock lock(mutex_);
  removed = containers_.extract(std::string(OrDefault(container)));
}

void ResourceManager::Clear() {
  decltype(containers_) removed;
  const std::scoped_lock lock(mutex_);
  removed.swap(containers_);
}

void ResourceManager::FailAbsent(const ResourceHandle& handle, std::string_view type_name) {
  Fail(Code::kNotFound, "The ", type_name, " '", handle.name, "' does not exist in the container '",
       handle.container, "'");
}

}  // namespace headrace
