#include "server/exec/kernel_cache.h"

#include "kernels/core/op_table.h"

namespace headrace {

std::shared_ptr<const BoundKernel> KernelCache::Get(const Node& node,
                                                    std::string_view device_type) {
  const auto create = [&] { return std::make_shared<const BoundKernel>(node.info, device_type); };
  if (node.id < 0 || (!node.info->op->stateful && node.role != Role::kConst)) return create();
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<const BoundKernel> kernel;
  if (node.role == Role::kConst) {
    kernel = constants_[node.id].lock();
    if (kernel == nullptr) constants_[node.id] = kernel = create();
  } else {
    kernel = stateful_[node.id];
    if (kernel == nullptr) stateful_[node.id] = kernel = create();
  }
  Require(kernel->node->inputs == node.info->inputs && kernel->node->outputs == node.info->outputs,
          "Two different nodes have the same id");
  return kernel;
}

}  // namespace headrace
