#include "kernels/gpu/ops/table.h"

namespace headrace::gpu {
namespace {

class FunctionKernel final : public Kernel {
 public:
  FunctionKernel(const NodeInfo& /*node*/, std::function<void(Call&)> body)
      : body_(std::move(body)) {}
  void Compute(Call& c) override { body_(c); }

 private:
  const std::function<void(Call&)> body_;
};

}  // namespace

const GpuOps& GpuOps::All() {
  static const GpuOps* const all = [] {
    auto* const ops = new GpuOps;
    for (const auto add : {AddArrayOps, AddElementwiseOps, AddFlowOps, AddNnOps, AddOptimizerOps,
                           AddRandomOps, AddReductionOps, AddScatterOps, AddVariableOps}) {
      add(*ops);
    }
    return ops;
  }();
  return *all;
}

GpuOp& GpuOps::Add(std::string name, std::function<void(Call&)> kernel) {
  return AddClass<FunctionKernel>(std::move(name), std::move(kernel));
}

const GpuOp* GpuOps::Find(std::string_view name) const {
  const auto it = ops_.find(name);
  return it == ops_.end() ? nullptr : &it->second;
}

}  // namespace headrace::gpu
