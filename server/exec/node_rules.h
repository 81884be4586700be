// What it means to run a node, whether by dataflow or as a step of a listing.
#pragma once

#include <cstddef>
#include <string>

#include "kernels/core/node_info.h"

namespace headrace {

// A kernel with smaller inputs than this ends before another thread would have picked it up
// (`./dev bench train_embedding transformer`).
inline constexpr size_t kCostlyInputBytes = 256 << 10;

// What a tensor counts towards that. Inline values count for nothing.
inline size_t BytesOf(const Tensor& input) {
  return input.buffer() != nullptr ? input.num_bytes() : 0;
}

// The name by which the client or caller knows an _Arg or _Retval.
std::string PublicName(const NodeInfo& node);

[[noreturn]] void FailOutputType(const NodeInfo& node, size_t output, DType given);

// Throws unless the outputs have the dtypes that the node's consumers rely on.
inline void CheckOutputs(const NodeInfo& node, const Tensor* outputs) {
  for (size_t i = 0; i < node.outputs.size(); ++i) {
    const EdgeType type = node.outputs[i];
    if (outputs[i].dtype() != (type.is_ref ? DType::kResource : type.dtype)) [[unlikely]] {
      FailOutputType(node, i, outputs[i].dtype());
    }
  }
}

// Which output of a Switch is live.
inline int SwitchOutput(const Tensor& selector, int num_outputs) {
  if (selector.rank() != 0) [[unlikely]] {
    selector.RequireRank(0, "The predicate of a Switch");
  }
  if (selector.dtype() == DType::kBool) return static_cast<int>(*selector.raw<bool>());
  const int32_t index = selector.scalar<int32_t>();
  return 0 <= index && index < num_outputs ? index : num_outputs - 1;
}

// Throws the error for a fetch that turned out to be dead.
[[noreturn]] void FailDeadFetch(std::string_view name);

}  // namespace headrace
