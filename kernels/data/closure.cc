#include "kernels/data/closure.h"

#include "kernels/data/pass_functions.h"

namespace headrace {

Closure::Closure(const Call& c, std::string_view attr, std::string_view captures) {
  const std::span<const Tensor> tensors = c.inputs(captures);
  parts_ = std::make_shared<Parts>(c.attr<FuncRef>(attr), Element(tensors.begin(), tensors.end()),
                                   PassFunctions::HomeOf(c.context().functions));
}

BoundClosure::BoundClosure(const Closure& closure, const Context& context)
    : parts_(closure.parts_),
      runner_(PassFunctions::For(context.functions, parts_->home)),
      function_(runner_->Instantiate(parts_->function)),
      stateful_(function_->stateful()) {}

Element BoundClosure::Run(const Context& context, std::span<const Tensor> arguments) const {
  Element all;
  all.reserve(arguments.size() + parts_->captures.size());
  for (const Tensor& tensor : arguments) all.push_back(tensor);
  return Consume(context, std::move(all));
}

Element BoundClosure::Consume(const Context& context, Element arguments) const {
  for (const Tensor& tensor : parts_->captures) arguments.push_back(tensor);
  // A client may add a capture that the function does not take, only to keep a resource alive.
  if (arguments.size() > function_->arg_types().size() && !parts_->captures.empty() &&
      arguments.back().dtype() == DType::kResource) {
    arguments.pop_back();
  }
  if (!stateful_ && context.functions == runner_)
    return function_->Run(context, std::move(arguments));
  Context step = context;
  step.functions = runner_;
  // Each call is a step of its own, so that its stacks and TensorArrays do not pile up.
  if (stateful_)
    step.step_resources = std::make_shared<ResourceManager>(context.resources->device());
  return function_->Run(step, std::move(arguments));
}

Tensor BoundClosure::RunForScalar(const Context& context, std::span<const Tensor> arguments,
                                  DType dtype) const {
  Element results = Run(context, arguments);
  Require(results.size() == 1 && results[0].dtype() == dtype && results[0].rank() == 0,
          "The function '", parts_->function.name, "' must return one scalar ", dtype);
  return std::move(results[0]);
}

void BoundClosure::Transfer(const Archive& archive) const {
  if (archive.strict() && stateful_) {
    Fail(Code::kFailedPrecondition, "The function '", parts_->function.name,
         "' is stateful, and its state cannot be saved with the iterator");
  }
}

}  // namespace headrace
