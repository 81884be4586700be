// A GPU's variables hold floats in its memory, and integers in the host's.
#include "kernels/gpu/ops/table.h"
#include "kernels/state/variable_access.h"

namespace headrace::gpu {
namespace {

void Accumulate(Call& c, Operation operation) {
  const Tensor& operand = c.input(1);
  LockedVariable variable(c);
  Tensor& value = variable.Write(operand.dtype());
  Require(value.shape() == operand.shape(), "Cannot update a variable of shape ", value.shape(),
          " with a tensor of shape ", operand.shape());
  Evaluate(GpuDevice::Of(c), {operation, value, operand}, value);
  ForwardRef(c);
}

}  // namespace

void AddVariableOps(GpuOps& ops) {
  for (const char* name : {"Variable", "VariableV2", "IsVariableInitialized", "VarHandleOp",
                           "ReadVariableOp", "AssignVariableOp"}) {
    ops.AddOpaque(name).Host("is_initialized");
  }
  for (const char* name : {"Assign", "ResourceGather", "ResourceGatherNd", "StridedSliceAssign",
                           "ResourceStridedSliceAssign"}) {
    ops.AddShared(name).Host("begin end strides");
  }
  for (const std::string suffix : {"", "VariableOp"}) {
    ops.Add("AssignAdd" + suffix, [](Call& c) { Accumulate(c, Operation::kAdd); });
    ops.Add("AssignSub" + suffix, [](Call& c) { Accumulate(c, Operation::kSubtract); });
  }
}

}  // namespace headrace::gpu
