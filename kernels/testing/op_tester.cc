#include "kernels/testing/op_tester.h"

#include "kernels/core/variable.h"

namespace headrace {
namespace {

// Assumes that every list argument whose length is not given has the same length.
void InferAttrs(const Signature& signature, std::span<const Tensor> inputs, Attrs& attrs) {
  const auto given_size = [&](const ArgDef& arg) -> std::optional<int> {
    const std::string& attr = arg.number_attr.empty() ? arg.type_list_attr : arg.number_attr;
    if (!attr.empty() && !attrs.Has(attr)) return std::nullopt;
    return FindArg({arg}, attrs, arg.name).size;
  };
  int spare = static_cast<int>(inputs.size());
  int open_lists = 0;
  for (const ArgDef& arg : signature.inputs) {
    spare -= given_size(arg).value_or(0);
    open_lists += !given_size(arg).has_value();
  }
  for (const ArgDef& arg : signature.inputs) {
    const int size = given_size(arg).value_or(spare / std::max(open_lists, 1));
    Require(0 <= size && size <= std::ssize(inputs), "Too few inputs for ", signature.name);
    std::vector<DType> types;
    for (const Tensor& input : inputs.first(size)) {
      types.push_back(arg.is_ref ? RefTarget(input).dtype : input.dtype());
    }
    inputs = inputs.subspan(size);
    const auto fill = [&](const std::string& name, AttrValue value) {
      if (!name.empty() && !attrs.Has(name)) attrs.Set(name, std::move(value));
    };
    fill(arg.number_attr, size);
    fill(arg.type_list_attr, types);
    if (size > 0) fill(arg.type_attr, types[0]);
  }
}

}  // namespace

struct OpTester::Execution {
  NodeInfo node;
  Context context;
  std::unique_ptr<Kernel> kernel;
  std::vector<Tensor> inputs;
  std::vector<Tensor> outputs;
  std::optional<Call> call;
  std::promise<std::vector<Tensor>> result;
};

OpTester::OpTester(std::initializer_list<void (*)(OpTable&)> families) {
  for (const auto define : families) define(ops_);
  const std::string device = "/job:test/replica:0/task:0/device:CPU:0";
  context_ = {.device = &device_,
              .resources = std::make_shared<ResourceManager>(device),
              .step_resources = std::make_shared<ResourceManager>(device),
              .cancellation = std::make_shared<CancellationToken>()};
}

OpTester::~OpTester() {
  context_.cancellation->Cancel(absl::CancelledError("The test is over"));
  context_.resources->Clear();
}

std::future<std::vector<Tensor>> OpTester::Start(std::string_view op, std::vector<Tensor> inputs,
                                                 Attrs attrs) {
  Execution& e = *executions_.emplace_back(std::make_unique<Execution>());
  InferAttrs(ops_.Get(op).signature, inputs, attrs);
  e.node = MakeNodeInfo(ops_.Get(op), absl::StrCat(op, "_", executions_.size()), std::move(attrs));
  Require(e.node.inputs.size() == inputs.size(), op, " takes ", e.node.inputs.size(), " inputs");
  e.context = context_;
  e.kernel = CreateKernel(e.node, CpuDevice::kType);
  e.inputs = std::move(inputs);
  e.outputs.resize(e.node.outputs.size());
  e.call.emplace(e.node, e.context, e.inputs.data(), e.outputs.data());
  auto result = e.result.get_future();
  const auto finish = [&e](const absl::Status& status) {
    e.inputs.clear();
    if (status.ok()) return e.result.set_value(std::move(e.outputs));
    e.result.set_exception(std::make_exception_ptr(Error(status)));
  };
  if (auto* async = dynamic_cast<AsyncKernel*>(e.kernel.get())) {
    async->Start(*e.call, finish);
  } else {
    e.kernel->Compute(*e.call);
    finish(absl::OkStatus());
  }
  return result;
}

std::vector<Tensor> OpTester::Run(std::string_view op, std::vector<Tensor> inputs, Attrs attrs) {
  return Start(op, std::move(inputs), std::move(attrs)).get();
}

absl::Status OpTester::Try(std::string_view op, std::vector<Tensor> inputs, Attrs attrs) {
  return Catch([&] { Run(op, std::move(inputs), std::move(attrs)); });
}

}  // namespace headrace
