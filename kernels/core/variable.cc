#include "kernels/core/variable.h"

namespace headrace {

Tensor MakeRef(std::shared_ptr<Variable> variable) {
  ResourceHandle handle;
  handle.name = variable->name;
  handle.owned = std::move(variable);
  return HandleTensor(std::move(handle));
}

Variable& RefTarget(const Tensor& ref) {
  auto* variable = dynamic_cast<Variable*>(HandleOf(ref).owned.get());
  Require(variable != nullptr, "Expected a reference to a variable");
  return *variable;
}

Tensor ReadRef(const Tensor& ref) {
  Variable& variable = RefTarget(ref);
  const std::scoped_lock lock(variable.mutex);
  if (!variable.value.valid()) {
    Fail(Code::kFailedPrecondition, "Attempting to use uninitialized value ", variable.name);
  }
  return variable.value;
}

}  // namespace headrace
