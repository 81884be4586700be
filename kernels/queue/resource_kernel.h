// Creating and finding named resources, such as queues, readers and tables. Their ops come in two
// spellings: the newer passes a resource handle, and the older a pair of strings (the container and
// the name), usually on a ref edge. Everything here serves both.
#pragma once

#include <memory>
#include <mutex>

#include "kernels/core/kernel.h"

namespace headrace {

// The handle that input i gives, in either spelling.
ResourceHandle HandleOfInput(const Call& call, int i);

// The resource that input i names. Throws NOT_FOUND if it does not exist.
template <typename T>
std::shared_ptr<T> LookUpResource(const Call& call, int i) {
  if (call.node().inputs[i].dtype == DType::kResource) return call.resource<T>(i);
  const ResourceHandle handle = HandleOfInput(call, i);
  return call.context().ManagerOf(handle).Get<T>(handle);
}

// The tensor that carries `handle` on an edge of the given type.
Tensor HandleForEdge(const ResourceHandle& handle, EdgeType type);

// Whether the node's shared_name is the one by which an eager client asks for a new resource on
// every call.
bool IsAnonymous(const NodeInfo& node);

// The kernel of an op that outputs the handle that its attrs `container` and `shared_name` give,
// and leaves it to other ops to create the resource.
void OutputNamedHandle(Call& call);

// Which resource a node means, going by its attrs `container`, `shared_name` and, if it has that,
// `use_node_name_sharing`. A resource that is not shared is removed along with this object.
// Thread-safe.
class ResourceName {
 public:
  explicit ResourceName(const NodeInfo& node) : node_(node) {}
  ~ResourceName();

  // The first call settles the name. Throws INVALID_ARGUMENT if it is malformed.
  const ResourceHandle& Resolve(const Context& context);
  // What the node's first output carries. Only after Resolve.
  const Tensor& output() const { return output_; }

 private:
  const NodeInfo& node_;
  std::mutex mutex_;
  bool resolved_ = false;
  ResourceHandle handle_;
  Tensor output_;
  std::weak_ptr<ResourceManager> private_in_;  // Empty for a shared resource.
};

// The kernel of a stateful op that creates a T unless it exists, and outputs its handle.
template <typename T>
class ResourceKernel : public Kernel {
 public:
  explicit ResourceKernel(const NodeInfo& node) : name_(node) {}

  void Compute(Call& call) final {
    const ResourceHandle& handle = name_.Resolve(call.context());
    Verify(*call.context().resources->GetOrCreate<T>(handle, [&] { return Create(call, handle); }));
    call.set_output(0, name_.output());
  }

 private:
  virtual std::shared_ptr<T> Create(Call& call, const ResourceHandle& handle) = 0;
  // Throws if the resource, which another node may have created, is not what this one describes.
  // It runs on every call.
  virtual void Verify(T& /*resource*/) {}

  ResourceName name_;
};

}  // namespace headrace
