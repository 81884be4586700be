// Gives a GPU's nodes their kernels. A bound node has an op of its own with just that kernel, so
// the executor needs to know nothing of GPUs.
#include "kernels/gpu/gpu.h"
#include "kernels/gpu/ops/table.h"
#include "kernels/gpu/ops/transfers.h"

namespace headrace::gpu {
namespace {

struct BoundNode : NodeInfo {
  static const BoundNode& Of(const NodeInfo& node) { return static_cast<const BoundNode&>(node); }

  OpDef own_op;
  NodeInfoPtr original;
};

NodeInfoPtr MakeBound(NodeInfo info, NodeInfoPtr original, Cost cost, KernelFactory factory) {
  const auto bound = std::make_shared<BoundNode>(BoundNode{std::move(info)});
  bound->own_op.kernels = {{.device_type = kDeviceType, .factory = factory}};
  bound->own_op.cost = cost;
  bound->own_op.stateful = original != nullptr && original->op->stateful;
  bound->op = &bound->own_op;
  bound->original = std::move(original);
  return bound;
}

Context HostContext(const Call& c) {
  Context context = c.context();
  context.device = &GpuDevice::Of(c).host();
  return context;
}

// The same tensors for another node or context.
Call Redirect(Call& c, const NodeInfo& node, const Context& context) {
  return {node, context, const_cast<Tensor*>(c.inputs().data()),
          c.num_outputs() > 0 ? &c.output(0) : nullptr};
}

class HostKernel final : public Kernel {
 public:
  HostKernel(const NodeInfo& node, std::unique_ptr<Kernel> body)
      : node_(node), body_(std::move(body)) {}

  void Compute(Call& c) override {
    const Context context = HostContext(c);
    Call call = Redirect(c, node_, context);
    body_->Compute(call);
  }

 private:
  const NodeInfo& node_;
  const std::unique_ptr<Kernel> body_;
};

class AsyncHostKernel final : public AsyncKernel {
 public:
  AsyncHostKernel(const NodeInfo& node, std::unique_ptr<Kernel> body)
      : node_(node), body_(std::move(body)) {}

  void Start(Call& c, Done done) override {
    auto context = std::make_unique<Context>(HostContext(c));
    auto call = std::make_unique<Call>(Redirect(c, node_, *context));
    Call& started = *call;
    static_cast<AsyncKernel&>(*body_).Start(
        started, [context = std::move(context), call = std::move(call), done = std::move(done)](
                     absl::Status status) mutable { done(std::move(status)); });
  }

 private:
  const NodeInfo& node_;
  const std::unique_ptr<Kernel> body_;
};

std::unique_ptr<Kernel> CreateHostKernel(const NodeInfo& node) {
  std::unique_ptr<Kernel> body = CreateKernel(node, CpuDevice::kType);
  if (dynamic_cast<AsyncKernel*>(body.get()) != nullptr) {
    return std::make_unique<AsyncHostKernel>(node, std::move(body));
  }
  return std::make_unique<HostKernel>(node, std::move(body));
}

// The CPU's kernel for float. It reads no element, so it serves the other dtypes as it is.
const KernelDef& SharedKernel(const NodeInfo& node) {
  return *std::ranges::find_if(node.op->kernels, [](const KernelDef& def) {
    return def.type_attr.empty() || def.dtype == DType::kFloat;
  });
}

class DeviceKernel final : public Kernel {
 public:
  explicit DeviceKernel(const NodeInfo& node)
      : node_(node), device_outputs_(NeedsOf(node).device_outputs) {
    // An IdentityN leaves all but its floats where they are.
    for (size_t i = 0; node.op_name == "IdentityN" && i < node.outputs.size(); ++i) {
      device_outputs_[i] = IsFloat(node.outputs[i].dtype);
    }
    const GpuOp& op = *GpuOps::All().Find(node.op_name);
    if (op.kind == GpuOp::Kind::kOpaque ||
        (op.takes_lists && node.inputs[0].dtype == DType::kVariant)) {
      body_ = CreateHostKernel(node);
      return;
    }
    shape_rule_ = node.op->shape_rule.apply;
    if (op.kind == GpuOp::Kind::kOwn) {
      body_ = op.create(node);
    } else if (const KernelDef& shared = SharedKernel(node); shared.factory != nullptr) {
      body_ = shared.factory(node);
    } else {
      function_ = shared.function;
    }
  }

  void Compute(Call& c) override {
    RequireOwnResources(c);
    Call call = Redirect(c, node_, c.context());
    if (shape_rule_ != nullptr) shape_rule_(call);
    body_ != nullptr ? body_->Compute(call) : function_(call);
    // Such as the zeros that stand for a list's unset element.
    for (int i = 0; i < c.num_outputs(); ++i) {
      if (device_outputs_[i] && AcceleratorOf(c.output(i)) == nullptr &&
          TypeOf(c.output(i).dtype())) {
        c.set_output(i, GpuDevice::Of(c).runtime().Upload(c.output(i)));
      }
    }
  }

 private:
  // A handle that owns its resource would reach it from any device. Some are only handed on.
  void RequireOwnResources(const Call& c) const {
    const std::string& here = c.context().resources->device();
    for (int i = 0; i < c.num_inputs() && node_.inputs[i].dtype == DType::kResource; ++i) {
      if (c.num_inputs() == c.num_outputs() && c.output_type(i) == DType::kResource) continue;
      const ResourceHandle& handle = HandleOf(c.input(i));
      Require(handle.device == here, "The resource '", handle.name, "' is on ", handle.device,
              " and cannot be used from ", here);
    }
  }

  const NodeInfo& node_;
  std::vector<bool> device_outputs_;
  KernelFunction shape_rule_ = nullptr;
  KernelFunction function_ = nullptr;
  std::unique_ptr<Kernel> body_;
};

}  // namespace

NodeInfoPtr Bind(NodeInfoPtr node, bool on_device) {
  if (!on_device) {
    return MakeBound(*node, node, node->op->cost, [](const NodeInfo& bound) {
      return CreateHostKernel(*BoundNode::Of(bound).original);
    });
  }
  // Queueing work takes the same time whatever its size.
  return MakeBound(*node, node, Cost::kTrivial, [](const NodeInfo& bound) {
    return std::unique_ptr<Kernel>(new DeviceKernel(*BoundNode::Of(bound).original));
  });
}

Tensor OnHost(const Tensor& value) {
  Accelerator* const device = FindHolder(value);
  return device != nullptr ? device->ReadBack(value) : value;
}

NodeInfoPtr MakeTransfer(Transfer transfer, std::string name, std::string origin, DType dtype) {
  NodeInfo info = {.name = std::move(name),
                   .op_name = transfer == Transfer::kDownload ? "_Download" : "_Upload",
                   .inputs = {EdgeType{dtype}},
                   .outputs = {EdgeType{dtype}},
                   .origin = std::move(origin)};
  KernelFactory factory = [](const NodeInfo&) { return NewDownloadKernel(); };
  if (transfer == Transfer::kUpload) factory = [](const NodeInfo&) { return NewUploadKernel(); };
  if (transfer == Transfer::kConstantUpload) {
    factory = [](const NodeInfo&) { return NewConstantUploadKernel(); };
  }
  return MakeBound(std::move(info), nullptr,
                   transfer == Transfer::kUpload ? Cost::kByInputSize : Cost::kTrivial, factory);
}

}  // namespace headrace::gpu
