#include "server/exec/kernel_cache.h"

#include <algorithm>
#include <optional>

#include "kernels/core/op_table.h"

namespace headrace {
namespace {

// All that tells this node's work from that of others with its op, if it is a plain function of
// numbers whose attrs are only dtypes and flags.
std::optional<std::string> CommonKey(const NodeInfo& node, std::string_view device_type) {
  const auto is_number = [](EdgeType type) { return !type.is_ref && IsPlain(type.dtype); };
  if (node.op->stateful || node.inputs.empty() || !std::ranges::all_of(node.outputs, is_number) ||
      !std::ranges::all_of(node.op->kernels, &KernelDef::function)) {
    return std::nullopt;
  }
  std::string key(device_type);
  for (const AttrDef& attr : node.op->signature.attrs) {
    const AttrValue& value = *node.attrs.Find(attr.name);
    if (const auto* dtype = value.TryAs<DType>()) {
      key += static_cast<char>(*dtype);
    } else if (const auto* flag = value.TryAs<bool>()) {
      key += static_cast<char>(*flag);
    } else {
      return std::nullopt;
    }
  }
  return key;
}

}  // namespace

std::shared_ptr<const BoundKernel> KernelCache::Get(const Node& node,
                                                    std::string_view device_type) {
  const auto create = [&] { return std::make_shared<const BoundKernel>(node.info, device_type); };
  const auto keep = [&](std::shared_ptr<const BoundKernel>& kept) {
    if (kept == nullptr) kept = create();
    return kept;
  };
  if (std::optional<std::string> key = CommonKey(*node.info, device_type)) {
    const std::scoped_lock lock(mutex_);
    return keep(common_[{node.info->op, std::move(*key)}]);
  }
  if (node.id < 0 || (!node.info->op->stateful && node.role != Role::kConst)) return create();
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<const BoundKernel> kernel;
  if (node.role == Role::kConst) {
    kernel = constants_[node.id].lock();
    constants_[node.id] = keep(kernel);
  } else {
    kernel = keep(stateful_[node.id]);
  }
  Require(kernel->node->inputs == node.info->inputs && kernel->node->outputs == node.info->outputs,
          "Two different nodes have the same id");
  return kernel;
}

}  // namespace headrace
