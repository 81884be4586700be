#include "kernels/core/kernel.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "kernels/core/dispatch.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

bool IsFloat16(DType dtype) { return dtype == DType::kHalf || dtype == DType::kBFloat16; }

const KernelDef* FindKernel(const NodeInfo& node, std::string_view device_type) {
  for (const KernelDef& def : node.op->kernels) {
    if (def.device_type != device_type) continue;
    if (def.type_attr.empty() || node.attr<DType>(def.type_attr) == def.dtype) return &def;
  }
  return nullptr;
}

// The node with float in place of every 16-bit float among its attrs, if its op allows that and it
// has any.
std::optional<NodeInfo> Widen(const NodeInfo& node) {
  if (!node.op->float16_via_float) return std::nullopt;
  std::optional<Attrs> attrs;
  for (const auto& [name, value] : node.attrs.entries()) {
    if (const auto* dtype = value.TryAs<DType>(); dtype != nullptr && IsFloat16(*dtype)) {
      if (!attrs) attrs = node.attrs;
      attrs->Set(name, DType::kFloat);
    }
  }
  if (!attrs) return std::nullopt;
  NodeInfo wide = node;
  wide.attrs = std::move(*attrs);
  return wide;
}

Tensor Convert(Tensor from, DType dtype) {
  if (from.dtype() == dtype) return from;
  Tensor to(dtype, from.shape());
  if (dtype == DType::kFloat) {
    Dispatch<Float16s>(from.dtype(), [&]<typename T>() {
      std::ranges::copy(from.flat<T>(), to.mutable_raw<float>());
    });
  } else {
    Dispatch<Float16s>(dtype, [&]<typename T>() {
      std::ranges::transform(from.flat<float>(), to.mutable_raw<T>(), [](float x) { return T(x); });
    });
  }
  return to;
}

class FunctionKernel final : public Kernel {
 public:
  FunctionKernel(KernelFunction shape, KernelFunction body) : shape_(shape), body_(body) {}
  void Compute(Call& call) override {
    if (shape_ != nullptr) shape_(call);
    body_(call);
  }

 private:
  const KernelFunction shape_;
  const KernelFunction body_;
};

class ShapedKernel final : public Kernel {
 public:
  ShapedKernel(KernelFunction shape, std::unique_ptr<Kernel> body)
      : shape_(shape), body_(std::move(body)) {}
  void Compute(Call& call) override {
    shape_(call);
    body_->Compute(call);
  }

 private:
  const KernelFunction shape_;
  const std::unique_ptr<Kernel> body_;
};

class ViaFloatKernel final : public Kernel {
 public:
  ViaFloatKernel(NodeInfo wide, std::string_view device_type) : wide_(std::move(wide)) {
    wide_.inputs = ExpandArgs(wide_.op->signature.inputs, wide_.attrs);
    wide_.outputs = ExpandArgs(wide_.op->signature.outputs, wide_.attrs);
    body_ = CreateKernel(wide_, device_type);
  }

  void Compute(Call& call) override {
    absl::InlinedVector<Tensor, 4> inputs;
    absl::InlinedVector<Tensor, 2> outputs(call.num_outputs());
    for (int i = 0; i < call.num_inputs(); ++i) {
      inputs.push_back(Convert(call.TakeInput(i), wide_.inputs[i].dtype));
    }
    Call wide_call(wide_, call.context(), inputs.data(), outputs.data());
    body_->Compute(wide_call);
    for (int i = 0; i < call.num_outputs(); ++i) {
      call.set_output(i, Convert(std::move(outputs[i]), call.output_type(i)));
    }
  }

 private:
  NodeInfo wide_;
  std::unique_ptr<Kernel> body_;
};

[[noreturn]] void FailNoKernel(const NodeInfo& node, std::string_view device_type) {
  Attrs types;
  for (const auto& [name, value] : node.attrs.entries()) {
    if (value.TryAs<DType>() != nullptr) types.Set(name, value);
  }
  Fail(Code::kInvalidArgument, "No OpKernel was registered to support the op '", node.op_name,
       "' on ", device_type, " with ", types.ToString());
}

}  // namespace

bool HasKernel(const NodeInfo& node, std::string_view device_type) {
  if (node.op == nullptr) return false;
  if (FindKernel(node, device_type) != nullptr) return true;
  const std::optional<NodeInfo> wide = Widen(node);
  return wide && FindKernel(*wide, device_type) != nullptr;
}

std::unique_ptr<Kernel> CreateKernel(const NodeInfo& node, std::string_view device_type) {
  if (node.op == nullptr) Fail(Code::kNotFound, "Op type not registered '", node.op_name, "'");
  const KernelDef* def = FindKernel(node, device_type);
  if (def == nullptr) {
    if (!HasKernel(node, device_type)) FailNoKernel(node, device_type);
    return std::make_unique<ViaFloatKernel>(*Widen(node), device_type);
  }
  const KernelFunction shape = node.op->shape_rule.apply;
  if (def->function != nullptr) return std::make_unique<FunctionKernel>(shape, def->function);
  std::unique_ptr<Kernel> kernel = def->factory(node);
  if (shape == nullptr || dynamic_cast<AsyncKernel*>(kernel.get()) != nullptr) return kernel;
  return std::make_unique<ShapedKernel>(shape, std::move(kernel));
}

}  // namespace headrace
