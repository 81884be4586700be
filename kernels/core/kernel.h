#pragma once

#include <memory>

#include "kernels/core/call.h"

namespace headrace {

// What runs one node. A kernel is built once, from `const NodeInfo&` (which outlives it), and then
// called from many threads at once. Both the constructor and Compute report errors by throwing.
//
// The kernel of a stateful op lives as long as its session and is shared by all plans. Others live
// as long as their plan.
class Kernel {
 public:
  virtual ~Kernel() = default;
  virtual void Compute(Call& call) = 0;
};

// A kernel that may have to wait, and parks itself instead of holding a thread.
class AsyncKernel : public Kernel {
 public:
  // Either throws or sees to it that `done` is called, never both. `call` is valid until then. Call
  // `done` with no lock held, and promptly once the context's token is cancelled.
  virtual void Start(Call& call, Done done) = 0;

 private:
  void Compute(Call& /*call*/) final {
    Fail(Code::kInternal, "An asynchronous kernel was run synchronously");
  }
};

// Builds the node's kernel for a device type, with the op's shape rule in front. Throws NOT_FOUND
// if the op is not in the table, and INVALID_ARGUMENT if it has no kernel for the node's dtypes.
std::unique_ptr<Kernel> CreateKernel(const NodeInfo& node, std::string_view device_type);
bool HasKernel(const NodeInfo& node, std::string_view device_type);

}  // namespace headrace
