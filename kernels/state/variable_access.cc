#include "kernels/state/variable_access.h"

#include "kernels/census/census.h"

namespace headrace {
namespace {

// Keeps the links below apart from named variables, and out of reach of a plain Reset.
constexpr std::string_view kAnonymousContainer = "anonymous/variables";

// What the resource manager holds in place of an anonymous variable.
struct VariableLink final : Resource {
  static constexpr std::string_view kTypeName = "anonymous variable";
  std::weak_ptr<Variable> target;
};

}  // namespace

ResourceHandle MakeAnonymousVariable(const Context& context, DType dtype, std::string_view hint) {
  ResourceHandle handle = context.resources->MakeHandle(
      kAnonymousContainer, ResourceManager::PrivateName(hint.empty() ? "Variable" : hint));
  const auto unlink = [manager = std::weak_ptr(context.resources), handle](Variable* variable) {
    if (const auto resources = manager.lock()) resources->Remove(handle);
    delete variable;
  };
  std::shared_ptr<Variable> variable(new Variable(handle.name, dtype), unlink);
  EnrollVariable(variable, handle.device);
  context.resources->GetOrCreate<VariableLink>(handle, [&] {
    auto link = std::make_shared<VariableLink>();
    link->target = variable;
    return link;
  });
  handle.owned = std::move(variable);
  return handle;
}

std::shared_ptr<Variable> FindVariable(const Context& context, const ResourceHandle& handle) {
  if (handle.owned != nullptr || handle.container != kAnonymousContainer) {
    return context.ManagerOf(handle).Find<Variable>(handle);
  }
  const auto link = context.resources->Find<VariableLink>(handle);
  return link == nullptr ? nullptr : link->target.lock();
}

std::shared_ptr<Variable> VariableOfInput(const Call& call, int i, Code if_absent) {
  const ResourceHandle& handle = HandleOf(call.input(i));
  std::shared_ptr<Variable> variable = FindVariable(call.context(), handle);
  if (variable == nullptr) {
    Fail(if_absent, "Could not find variable ", handle.name, " in the container '",
         handle.container, "': it is uninitialized or has been deleted");
  }
  return variable;
}

const Tensor& ValueOf(const Variable& variable, DType dtype) {
  if (!variable.value.valid()) {
    Fail(Code::kFailedPrecondition, "Attempting to use uninitialized value ", variable.name);
  }
  Require(variable.dtype == dtype, "The variable ", variable.name, " holds ", variable.dtype,
          " but is used as ", dtype);
  return variable.value;
}

Tensor& WritableValueOf(const Call& call, int i, Variable& variable, DType dtype) {
  const Tensor& value = ValueOf(variable, dtype);
  if (call.node().inputs[i].is_ref ? value.frozen() : !value.exclusive()) {
    variable.value = CopyToNewBuffer(call, value);
  }
  return variable.value;
}

void CopyInParallel(const Call& call, const Tensor& from, Tensor& to) {
  if (Stream* stream = call.context().device->stream()) return stream->Copy(from, to);
  call.ParallelFor(from.num_elements(), /*item_cost=*/1, [&](int64_t begin, int64_t end) {
    CopyElements(from, begin, to, begin, end - begin);
  });
}

Tensor CopyToNewBuffer(const Call& call, const Tensor& from) {
  Tensor copy(from.dtype(), from.shape(), call.context().device->allocator());
  CopyInParallel(call, from, copy);
  return copy;
}

}  // namespace headrace
