#include "tests/fuzz/op_runner.h"

#include <algorithm>
#include <future>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "kernels/builtin_ops.h"
#include "kernels/core/variable.h"
#include "kernels/wire/attr_codec.h"
#include "kernels/wire/tensor_codec.h"
#include "tests/fuzz/engine.h"

namespace headrace {
namespace {

using std::chrono_literals::operator""ms;

constexpr std::string_view kDevice = "/job:worker/replica:0/task:0/device:CPU:0";

CpuDevice& TheDevice() {
  static auto* const device = new CpuDevice(*new ThreadPool(1), *new BlockingPool);
  return *device;
}

// Cancels the token once it has been the latest for a while.
void Watch(std::shared_ptr<CancellationToken> token) {
  static auto* const latest = [] {
    auto* const slot = new std::atomic<std::shared_ptr<CancellationToken>>;
    std::thread([slot] {
      while (true) {
        const std::shared_ptr<CancellationToken> seen = *slot;
        std::this_thread::sleep_for(20ms);
        if (seen != nullptr && seen == slot->load()) seen->Cancel(absl::CancelledError("Too slow"));
      }
    }).detach();
    return slot;
  }();
  *latest = std::move(token);
}

Tensor DatasetOf(const Context& context, std::vector<Tensor> components) {
  std::vector<DType> types(components.size());
  std::ranges::transform(components, types.begin(), &Tensor::dtype);
  const NodeInfo node = MakeNodeInfo(
      AllOps().Get("TensorDataset"), "dataset",
      {{"Toutput_types", types}, {"output_shapes", std::vector<PartialShape>(types.size())}});
  Tensor dataset;
  Call call(node, context, components.data(), &dataset);
  CreateKernel(node, CpuDevice::kType)->Compute(call);
  return dataset;
}

std::vector<Tensor> Results(char letter, const Context& context, const std::vector<Tensor>& args) {
  switch (letter) {
    case 'a':
      return args;
    case 'l':
      return {args.end() - !args.empty(), args.end()};
    case 't':
    case 'f':
      return {Tensor::Scalar(letter == 't')};
    case '0':
    case '2':
      return {Tensor::Scalar<int64_t>(letter - '0')};
    case 'd':
      return {DatasetOf(context, args.empty() ? std::vector{Tensor::Scalar<int64_t>(1)} : args)};
    default:
      Fail(Code::kOutOfRange, "The function failed");
  }
}

class SpelledFunction final : public Function {
 public:
  explicit SpelledFunction(std::string letters) : letters_(std::move(letters)) {}

  const std::vector<DType>& arg_types() const override { return no_types_; }
  const std::vector<DType>& result_types() const override { return no_types_; }
  bool stateful() const override { return false; }
  void Start(const Context& /*context*/, std::vector<Tensor> /*args*/, Callback done) override {
    done(absl::OkStatus(), {});
  }
  std::vector<Tensor> Run(const Context& context, std::vector<Tensor> args) override {
    context.cancellation->ThrowIfCancelled();
    std::vector<Tensor> results;
    for (const char letter : letters_) {
      std::ranges::move(Results(letter, context, args), std::back_inserter(results));
    }
    return results;
  }

 private:
  const std::string letters_;
  const std::vector<DType> no_types_;
};

struct SpelledFunctions final : FunctionRunner {
  std::shared_ptr<Function> Instantiate(const FuncRef& function) override {
    return Compile(function);
  }
  std::shared_ptr<Function> Compile(const FuncRef& function) override {
    return std::make_shared<SpelledFunction>(function.name);
  }
};

// Tensors of a few bytes would lie inside their objects, where ASan cannot see their bounds.
Tensor InOwnBuffer(const Tensor& value) {
  Tensor copy(value.dtype(), value.shape(), HostAllocator());
  CopyElements(value, 0, copy, 0, value.num_elements());
  return copy;
}

Tensor Adapt(const Tensor& value, EdgeType given, EdgeType wanted) {
  if (given == wanted) return value;
  if (given.is_ref) return Adapt(ReadRef(value), {given.dtype}, wanted);
  Require(wanted.is_ref ? given.dtype == wanted.dtype : wanted.dtype == DType::kResource,
          "An input has the wrong dtype");
  const auto variable = std::make_shared<Variable>("variable", value.dtype());
  variable->value = InOwnBuffer(value);
  if (wanted.is_ref) return MakeRef(variable);
  ResourceHandle handle;
  handle.device = kDevice;
  handle.owned = variable;
  return HandleTensor(std::move(handle));
}

void CheckOutput(const NodeInfo& node, const Tensor& value, EdgeType type) {
  Expect(value.dtype() == (type.is_ref ? DType::kResource : type.dtype),
         absl::StrCat(node.op_name, " sets each output, with its dtype"));
  if (IsPlain(value.dtype())) {
    const std::string_view bytes(value.raw<char>(), value.num_bytes());
    Expect(bytes.find(std::string(12, kUninitializedByte)) == std::string_view::npos,
           absl::StrCat(node.op_name, " initializes its outputs"));
  } else if (value.dtype() == DType::kVariant) {
    pb::TensorProto proto;
    Catch([&] { EncodeTensor(value, proto); }).IgnoreError();
  }
}

void ReachedOutcome(const NodeInfo& node, const auto&... pieces) {
  Reached(std::hash<std::string>()(absl::StrCat(node.op_name, pieces...)));
}

// Enough of the message to tell which check gave it, without the values that it quotes.
std::string Gist(const absl::Status& status) {
  std::string gist;
  bool quoted = false;
  for (const char c : status.message().substr(0, status.message().find('['))) {
    quoted ^= c == '\'';
    if (!quoted && absl::ascii_isalpha(c) && gist.size() < 40) gist += c;
  }
  return gist;
}

// What sets one successful call apart from another.
std::vector<std::string> Traits(const NodeInfo& node, const std::vector<Tensor>& inputs) {
  std::vector<std::string> traits = {""};
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Tensor& input = inputs[i];
    const bool empty = input.num_elements() == 0;
    traits.push_back(absl::StrCat(i, " rank ", std::min(input.rank(), 6), empty ? " empty" : ""));
    if (i == 0) traits.push_back(absl::StrCat(ElementSize(input.dtype())));
    if (empty || (input.dtype() != DType::kInt32 && input.dtype() != DType::kInt64)) continue;
    const auto [low, high] = std::ranges::minmax(input.ToInts());
    traits.push_back(absl::StrCat(i, low < 0 ? " negative" : "", high > 1000 ? " huge" : ""));
  }
  for (const AttrDef& def : node.op->signature.attrs) {
    if (def.kind == "bool" || (def.kind == "string" && !def.allowed.empty())) {
      traits.push_back(def.name + node.attrs.Find(def.name)->ToString());
    }
  }
  return traits;
}

class Runner {
 public:
  explicit Runner(const pb::GraphDef& graph) {
    for (const pb::NodeDef& def : graph.node()) nodes_[def.name()].def = &def;
  }
  ~Runner() {
    context_.step_resources->Clear();
    context_.resources->Clear();
  }

  // The node's outputs, or null if it fails or is on a cycle.
  const std::vector<Tensor>* Outputs(const std::string& name) {
    Node& node = nodes_[name];
    if (const pb::NodeDef* def = std::exchange(node.def, nullptr)) {
      node.succeeded = Catch([&] { node.outputs = Evaluate(*def, node); }).ok();
    }
    return node.succeeded ? &node.outputs : nullptr;
  }

 private:
  struct Node {
    const pb::NodeDef* def = nullptr;  // Null once it has started.
    NodeInfo info;
    std::unique_ptr<Kernel> kernel;
    std::vector<Tensor> outputs;
    bool succeeded = false;
  };

  std::vector<Tensor> Evaluate(const pb::NodeDef& def, Node& node) {
    if (def.op() == "Const" && def.attr().contains("value")) {
      const Tensor value = DecodeTensor(def.attr().at("value").tensor());
      node.info.outputs = {{value.dtype()}};
      return {value};
    }
    node.info = MakeNodeInfo(AllOps().Get(def.op()), def.name(), DecodeAttrs(def));
    Require(node.info.inputs.size() == def.input_size() && node.info.outputs.size() < 100);
    std::vector<Tensor> inputs;
    for (const std::string& input : def.input()) {
      const auto [name, output] = SplitInput(input);
      Require(Outputs(name) != nullptr && 0 <= output && output < std::ssize(*Outputs(name)));
      const Node& source = nodes_[name];
      const Tensor value = Adapt(source.outputs[output], source.info.outputs[output],
                                 node.info.inputs[inputs.size()]);
      inputs.push_back(source.kernel == nullptr ? InOwnBuffer(value) : value);
    }
    const std::vector<std::string> traits = Traits(node.info, inputs);
    std::vector<Tensor> outputs(node.info.outputs.size());
    if (const absl::Status status = Catch([&] { Compute(node, inputs, outputs); }); !status.ok()) {
      ReachedOutcome(node.info, Gist(status));
      Throw(status);
    }
    for (const std::string& trait : traits) ReachedOutcome(node.info, trait);
    // State makes what came before matter.
    if (node.info.op->stateful) ReachedOutcome(node.info, " after ", previous_op_);
    if (node.info.op->stateful || def.op().ends_with("Dataset")) previous_op_ = def.op();
    for (size_t i = 0; i < outputs.size(); ++i) {
      CheckOutput(node.info, outputs[i], node.info.outputs[i]);
    }
    return outputs;
  }

  void Compute(Node& node, std::vector<Tensor>& inputs, std::vector<Tensor>& outputs) {
    context_.cancellation = std::make_shared<CancellationToken>();
    Watch(context_.cancellation);
    node.kernel = CreateKernel(node.info, CpuDevice::kType);
    Call call(node.info, context_, inputs.data(), outputs.data());
    auto* const async = dynamic_cast<AsyncKernel*>(node.kernel.get());
    if (async == nullptr) return node.kernel->Compute(call);
    std::promise<absl::Status> promise;
    std::future<absl::Status> result = promise.get_future();
    async->Start(call, [done = std::move(promise)](absl::Status status) mutable {
      done.set_value(std::move(status));
    });
    if (result.wait_for(2ms) != std::future_status::ready) {
      context_.cancellation->Cancel(absl::CancelledError("Nothing else will run"));
    }
    ThrowIfError(result.get());
  }

  const FlushSubnormals flush_;
  std::map<std::string, Node> nodes_;
  std::string previous_op_;
  Context context_ = {.device = &TheDevice(),
                      .resources = std::make_shared<ResourceManager>(std::string(kDevice)),
                      .step_resources = std::make_shared<ResourceManager>(std::string(kDevice)),
                      .functions = std::make_shared<SpelledFunctions>()};
};

}  // namespace

const OpTable& AllOps() {
  static const OpTable* const ops = [] {
    auto* table = new OpTable;
    DefineBuiltinOps(*table);
    return table;
  }();
  return *ops;
}

std::pair<std::string, int> SplitInput(const std::string& input) {
  const size_t colon = input.find(':');
  int output = 0;
  if (colon == std::string::npos || !absl::SimpleAtoi(input.substr(colon + 1), &output)) output = 0;
  return {input.substr(0, colon), output};
}

std::map<std::string, std::vector<Tensor>> RunCalls(const pb::GraphDef& graph) {
  Runner runner(graph);
  std::map<std::string, std::vector<Tensor>> outputs;
  for (const pb::NodeDef& def : graph.node()) {
    if (const std::vector<Tensor>* values = runner.Outputs(def.name()))
      outputs[def.name()] = *values;
  }
  return outputs;
}

}  // namespace headrace
