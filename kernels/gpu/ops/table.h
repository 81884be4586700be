// Which ops a GPU runs, and how. This is the one header that a file of GPU ops needs.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "kernels/core/op_table.h"
#include "kernels/gpu/ops/expr.h"

namespace headrace::gpu {

// By default an op takes the three floating dtypes, and has all its tensors but resource handles in
// device memory. Its shape rule runs before its kernel, as on the CPU.
struct GpuOp {
  enum class Kind : uint8_t {
    kOwn,     // It has a kernel for GPUs.
    kShared,  // The CPU's kernel leaves the elements to engines: see kernels/device/accelerator.h.
    kOpaque,  // The CPU's kernel only measures tensors or hands them on. It allocates on the host.
    kDataflow,  // The executor carries it out.
  };

  // The inputs and outputs that are in host memory, by name and separated by spaces.
  GpuOp& Host(std::string_view names) { return host_args = names, *this; }
  // Also takes int32, int64, uint8 and bool.
  GpuOp& Integers() { return takes_integers = true, *this; }
  // Has tensor lists among its arguments. If they are its T, it counts as kOpaque.
  GpuOp& Lists() { return takes_lists = true, *this; }
  // Passes on integers, lists and resource handles as well.
  GpuOp& Anything() { return takes_handles = true, Integers().Lists(); }
  GpuOp& OnlyIf(bool (*test)(const NodeInfo&)) { return accepts = test, *this; }

  Kind kind = Kind::kOwn;
  std::function<std::unique_ptr<Kernel>(const NodeInfo&)> create;  // For kOwn.
  std::string_view host_args;
  bool takes_integers = false;
  bool takes_lists = false;
  bool takes_handles = false;
  bool (*accepts)(const NodeInfo&) = nullptr;
};

class GpuOps {
 public:
  // Every op. Thread-safe.
  static const GpuOps& All();

  GpuOp& Add(std::string name, std::function<void(Call&)> kernel);
  // For a Kernel subclass, built from the node and `arguments`.
  template <typename Class, typename... Arguments>
  GpuOp& AddClass(std::string name, Arguments... arguments) {
    return ops_[std::move(name)] = {.create = [=](const NodeInfo& node) {
             return std::unique_ptr<Kernel>(new Class(node, arguments...));
           }};
  }
  GpuOp& AddShared(std::string name) { return ops_[std::move(name)] = {GpuOp::Kind::kShared}; }
  GpuOp& AddOpaque(std::string name) { return ops_[std::move(name)] = {GpuOp::Kind::kOpaque}; }
  GpuOp& AddDataflow(std::string name) { return ops_[std::move(name)] = {GpuOp::Kind::kDataflow}; }

  const GpuOp* Find(std::string_view name) const;
  const auto& entries() const { return ops_; }

 private:
  std::map<std::string, GpuOp, std::less<>> ops_;
};

void AddArrayOps(GpuOps& ops);
void AddElementwiseOps(GpuOps& ops);
void AddFlowOps(GpuOps& ops);
void AddNnOps(GpuOps& ops);
void AddOptimizerOps(GpuOps& ops);
void AddRandomOps(GpuOps& ops);
void AddReductionOps(GpuOps& ops);
void AddScatterOps(GpuOps& ops);
void AddVariableOps(GpuOps& ops);

}  // namespace headrace::gpu
