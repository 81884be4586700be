#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "kernels/core/kernel.h"
#include "server/graph/graph.h"

namespace headrace {

// A kernel, and the node that it may point into.
struct BoundKernel {
  BoundKernel(NodeInfoPtr info, std::string_view device_type)
      : node(std::move(info)), kernel(CreateKernel(*node, device_type)) {}

  const NodeInfoPtr node;
  const std::unique_ptr<Kernel> kernel;
};

// What the plans of one session share on one task: the kernels of stateful nodes, which live as
// long as the cache, and constants, which live as long as some plan uses them. Thread-safe.
//
// Nodes that differ only in their names, such as all float additions, also get one kernel, with the
// first of them as its node. It stays in the processor's cache (`./dev bench chain`).
class KernelCache {
 public:
  std::shared_ptr<const BoundKernel> Get(const Node& node, std::string_view device_type);

 private:
  std::mutex mutex_;
  absl::flat_hash_map<int64_t, std::shared_ptr<const BoundKernel>> stateful_;
  absl::flat_hash_map<int64_t, std::weak_ptr<const BoundKernel>> constants_;
  absl::flat_hash_map<std::pair<const OpDef*, std::string>, std::shared_ptr<const BoundKernel>>
      common_;
};

}  // namespace headrace
