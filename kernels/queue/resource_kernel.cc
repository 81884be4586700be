#include "kernels/queue/resource_kernel.h"

#include "kernels/core/variable.h"

namespace headrace {

ResourceHandle HandleOfInput(const Call& call, int i) {
  const Tensor input = call.node().inputs[i].is_ref ? ReadRef(call.input(i)) : call.input(i);
  if (input.dtype() == DType::kResource) return HandleOf(input);
  Require(input.num_elements() == 2,
          "A handle must be two strings, a container and a name, but has shape ", input.shape());
  const std::span<const std::string> parts = input.flat<std::string>();
  return call.context().resources->MakeHandle(parts[0], parts[1]);
}

Tensor HandleForEdge(const ResourceHandle& handle, EdgeType type) {
  if (type.dtype == DType::kResource) return HandleTensor(handle);
  Tensor parts = Tensor::Vector<std::string>({handle.container, handle.name});
  if (!type.is_ref) return parts;
  auto holder = std::make_shared<Variable>(handle.name, DType::kString);
  holder->value = std::move(parts);
  return MakeRef(std::move(holder));
}

bool IsAnonymous(const NodeInfo& node) {
  return node.attr<std::string>("shared_name") == "cd2c89b7-88b7-44c8-ad83-06c2a9158347";
}

void OutputNamedHandle(Call& call) {
  std::string name = IsAnonymous(call.node()) ? ResourceManager::PrivateName(call.node().name)
                                              : call.attr<std::string>("shared_name");
  call.set_output(0, HandleTensor(call.context().resources->MakeHandle(
                         call.attr<std::string>("container"), std::move(name))));
}

ResourceName::~ResourceName() {
  if (const auto manager = private_in_.lock()) manager->Remove(handle_);
}

const ResourceHandle& ResourceName::Resolve(const Context& context) {
  const std::scoped_lock lock(mutex_);
  if (resolved_) return handle_;
  std::string name = node_.attr<std::string>("shared_name");
  Require(!name.starts_with('_'), "The shared_name '", name, "' must not start with '_'");
  if (name.empty() && node_.attrs.GetOr("use_node_name_sharing", false)) name = node_.name;
  const bool shared = !name.empty();
  handle_ = context.resources->MakeHandle(node_.attr<std::string>("container"),
                                          shared ? name : ResourceManager::PrivateName(node_.name));
  if (!shared) private_in_ = context.resources;
  if (!node_.outputs.empty()) output_ = HandleForEdge(handle_, node_.outputs[0]);
  resolved_ = true;
  return handle_;
}

}  // namespace headrace
