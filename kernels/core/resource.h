// State that outlives a kernel call: variables, queues, tables, iterators.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/core/tensor.h"

namespace headrace {

// Subclasses are thread-safe, and declare `static constexpr std::string_view kTypeName`.
class Resource {
 public:
  virtual ~Resource() = default;
};

// The element of a tensor of dtype resource. Usually it only names a resource, which need not exist
// yet. An anonymous handle, or a ref, owns its resource instead.
struct ResourceHandle final : VariantValue {
  static constexpr std::string_view kTypeName = "resource handle";
  std::string_view type_name() const override { return kTypeName; }

  std::string device;
  std::string container;
  std::string name;
  std::shared_ptr<Resource> owned;
  // The form in which a handle arrived, if that holds more than the fields above. A TensorFlow task
  // refuses its own handle when it comes back with less.
  std::string encoded;
  // Found in Context::step_resources rather than Context::resources.
  bool in_step() const { return container == kStepContainer; }
  static constexpr std::string_view kStepContainer = "_step";
};

Tensor HandleTensor(ResourceHandle handle);
// The first element of a resource tensor. Throws if there is none.
const ResourceHandle& HandleOf(const Tensor& tensor);

// The resources of one device, by container and name. The empty container name means "localhost".
// Thread-safe; no resource is destroyed under its lock.
class ResourceManager {
 public:
  explicit ResourceManager(std::string device) : device_(std::move(device)) {}

  const std::string& device() const { return device_; }
  // Throws INVALID_ARGUMENT on a malformed container name.
  ResourceHandle MakeHandle(std::string_view container, std::string name) const;
  // A name that no other call returns in this process, for a resource that is not shared.
  static std::string PrivateName(std::string_view hint);

  // Returns null if it is absent. Throws INVALID_ARGUMENT if the handle is another device's or the
  // resource is not a T.
  template <typename T>
  std::shared_ptr<T> Find(const ResourceHandle& handle) {
    return Cast<T>(FindAny(handle), handle);
  }
  // Like Find, but throws NOT_FOUND.
  template <typename T>
  std::shared_ptr<T> Get(const ResourceHandle& handle) {
    std::shared_ptr<T> resource = Find<T>(handle);
    if (resource == nullptr) FailAbsent(handle, T::kTypeName);
    return resource;
  }
  // `create` runs with no lock held. If two threads race, both may call it and one result is kept.
  template <typename T>
  std::shared_ptr<T> GetOrCreate(const ResourceHandle& handle,
                                 absl::FunctionRef<std::shared_ptr<T>()> create) {
    if (std::shared_ptr<T> resource = Find<T>(handle)) return resource;
    return Cast<T>(Insert(handle, create()), handle);
  }

  // Returns whether it was there. Users that hold the resource keep it alive.
  bool Remove(const ResourceHandle& handle);
  void ClearContainer(std::string_view container);
  void Clear();

 private:
  using Container = std::map<std::string, std::shared_ptr<Resource>, std::less<>>;

  template <typename T>
  static std::shared_ptr<T> Cast(std::shared_ptr<Resource> any, const ResourceHandle& handle) {
    if (any == nullptr) return nullptr;
    std::shared_ptr<T> resource = std::dynamic_pointer_cast<T>(std::move(any));
    Require(resource != nullptr, "The resource '", handle.name, "' is not a ", T::kTypeName);
    return resource;
  }
  std::shared_ptr<Resource> FindAny(const ResourceHandle& handle);
  std::shared_ptr<Resource> Insert(const ResourceHandle& handle, std::shared_ptr<Resource> fresh);
  [[noreturn]] static void FailAbsent(const ResourceHandle& handle, std::string_view type_name);

  const std::string device_;
  std::mutex mutex_;
  std::map<std::string, Container, std::less<>> containers_;
};

}  // namespace headrace
