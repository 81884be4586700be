#include "server/graph/stock_rewrites.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "absl/strings/strip.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

using Values = std::vector<Endpoint>;

// Writes out one fused node.
class Unfuser {
 public:
  Unfuser(GraphBuilder& builder, const Site& site, const NodeInfo& node, Values inputs,
          const std::vector<int>& controls)
      : builder_(builder), site_(site), node_(node), inputs_(std::move(inputs)) {
    Require(!inputs_.empty(), "It has no inputs");
    // Everything follows from this, so it is what constants wait for in a loop or a branch.
    inputs_[0] = {builder.Emit(site.Inner("input"), "Identity", {inputs_[0]}, controls)};
  }

  Values Plain(std::string_view op) { return {Inheriting(op, inputs_)}; }

  Values Contraction(std::string_view op) {
    return {Epilogue(Inheriting(op, {inputs_[0], inputs_[1]}), 2)};
  }

  // The paddings come last.
  Values PaddedConv() {
    const Endpoint paddings = inputs_.back();
    inputs_.pop_back();
    const Endpoint padded = Op("Pad", {inputs_[0], paddings}, {{"Tpaddings", TypeOf(paddings)}});
    return {Epilogue(Inheriting("Conv2D", {padded, inputs_[1]}), 2)};
  }

  // This one has its paddings, if any, as an attr.
  Values Conv3D() {
    const auto list = node_.attrs.GetOr<std::vector<int64_t>>("padding_list", {});
    if (!list.empty()) {
      const Endpoint paddings = Constant(Tensor::Vector(list).Reshaped({5, 2}));
      inputs_[0] = Op("Pad", {inputs_[0], paddings}, {{"Tpaddings", DType::kInt64}});
    }
    return Contraction("Conv3D");
  }

  Values ConvWithBias() {
    return {AddBias(Inheriting("Conv2D", {inputs_[0], inputs_[1]}), inputs_[2])};
  }

  Values FilterAndBiasGradients() {
    return {Inheriting("Conv2DBackpropFilter", inputs_), Inheriting("BiasAddGrad", {inputs_[2]})};
  }

  Values BatchNorm() {
    constexpr int kNumInputs = 5, kNumOutputs = 6;
    const Endpoint norm =
        Inheriting("FusedBatchNormV3", {inputs_.begin(), inputs_.begin() + kNumInputs});
    Endpoint y = norm;
    for (const Endpoint side : std::span(inputs_).subspan(kNumInputs)) y = Op("AddV2", {y, side});
    Values outputs = {Activate(node_.attr<std::string>("activation_mode"), y)};
    for (int i = 1; i < kNumOutputs; ++i) outputs.push_back({norm.node, i});
    return outputs;
  }

  // oneDNN hands a workspace from a pooling to its gradient.
  Values Pool(std::string_view op) {
    return {Inheriting(op, inputs_), Constant(Tensor(DType::kUInt8, {0}))};
  }
  Values PoolGradient(std::string_view op) {
    return {Inheriting(op, {inputs_[0], inputs_[1], inputs_[2]})};
  }

  Values LayerNorm() { return {Normalize({-1}, inputs_[1], inputs_[2])}; }

  Values InstanceNorm() {
    const auto axes = node_.attr<std::vector<int64_t>>("reduction_axes");
    const bool channels_first = std::ranges::count(axes, 1) == 0;
    std::vector<int32_t> dims(channels_first ? axes.size() + 1 : 1, 1);
    dims[0] = -1;
    const Endpoint shape = Ints(dims);
    return {Epilogue(Normalize({axes.begin(), axes.end()}, Op("Reshape", {inputs_[1], shape}),
                               Op("Reshape", {inputs_[2], shape})),
                     3)};
  }

  Values Activation(std::string_view name) { return {Activate(name, inputs_[0])}; }

  Values Composition() {
    Endpoint x = inputs_[0];
    for (const std::string& op : node_.attr<std::vector<std::string>>("op_names")) {
      const OpDef& def = builder_.ops().Get(op);
      Require(RoleOf(op) == Role::kCompute && def.signature.outputs.size() == 1 &&
                  MakeNodeInfo(def, "", {{"T", TypeOf(x)}}).inputs == node_.inputs,
              "The op ", op, " is not unary");
      x = Op(op, {x});
    }
    return {x};
  }

  Values HashBucket() {
    return {Inheriting("StringToHashBucketFast", {Op("AsString", {inputs_[0]})})};
  }

  Values Forward() {
    const auto waiting = [&](Endpoint input) -> Endpoint {
      return {builder_.Emit(Name("Identity"), "Identity", {input}, {inputs_[0].node})};
    };
    std::ranges::transform(inputs_.begin() + 1, inputs_.end(), inputs_.begin() + 1, waiting);
    return inputs_;
  }

 private:
  DType TypeOf(Endpoint value) const { return builder_.graph().TypeOf(value).dtype; }
  Site Name(std::string_view op) { return site_.Inner(absl::StrCat(op, "_", count_++)); }

  Endpoint Op(std::string_view op, Values inputs, Attrs attrs = {}) {
    const int index = builder_.Emit(Name(op), op, std::move(inputs), {}, std::move(attrs));
    const Node& node = builder_.graph()[index];
    Require(std::ranges::equal(node.info->inputs, node.inputs, {}, &EdgeType::dtype,
                               [&](Endpoint input) { return TypeOf(input); }),
            "Its inputs do not fit the op ", op);
    return {index};
  }

  // The op, with those of the fusion's attrs that it knows.
  Endpoint Inheriting(std::string_view op, Values inputs) {
    Attrs attrs;
    for (const AttrDef& attr : builder_.ops().Get(op).signature.attrs) {
      if (const AttrValue* value = node_.attrs.Find(attr.name)) attrs.Set(attr.name, *value);
    }
    return Op(op, std::move(inputs), std::move(attrs));
  }

  Endpoint Constant(Tensor value) {
    return {builder_.EmitConstant(Name("Const"), std::move(value), {inputs_[0].node})};
  }
  Endpoint Ints(const std::vector<int32_t>& values) {
    Tensor tensor(DType::kInt32, {std::ssize(values)});
    std::ranges::copy(values, tensor.mutable_raw<int32_t>());
    return Constant(std::move(tensor));
  }
  Endpoint Cast(Endpoint value, DType dtype) {
    if (TypeOf(value) == dtype) return value;
    return Op("Cast", {value}, {{"SrcT", TypeOf(value)}, {"DstT", dtype}});
  }
  Endpoint Number(double value) {
    const DType dtype = TypeOf(inputs_[0]);
    return Cast(Constant(dtype == DType::kDouble ? Tensor::Scalar(value)
                                                 : Tensor::Scalar(static_cast<float>(value))),
                dtype);
  }
  Endpoint Mul(Endpoint a, Endpoint b) { return Op("Mul", {a, b}); }
  Endpoint Add(Endpoint a, Endpoint b) { return Op("AddV2", {a, b}); }

  // The bias may have dimensions of size 1 besides the channels.
  Endpoint AddBias(Endpoint x, Endpoint bias) {
    if (!node_.attrs.GetOr<std::string>("data_format", "").starts_with("NC")) return Add(x, bias);
    return Op("BiasAdd", {x, Op("Reshape", {bias, Ints({-1})})}, {{"data_format", "NCHW"}});
  }

  // Applies `fused_ops`, which take their operands from inputs_[next] on.
  Endpoint Epilogue(Endpoint x, size_t next) {
    const auto operand = [&] {
      Require(next < inputs_.size(), "It has too few inputs for its fused_ops");
      return inputs_[next++];
    };
    for (const auto& op : node_.attrs.GetOr<std::vector<std::string>>("fused_ops", {})) {
      if (op == "BiasAdd") {
        x = AddBias(x, operand());
      } else if (op == "Add" || op == "Mul") {
        x = Op(op == "Add" ? "AddV2" : "Mul", {x, operand()});
      } else if (op == "FusedBatchNorm") {
        Values inputs = {x};
        for (int i = 0; i < 4; ++i) inputs.push_back(Cast(operand(), DType::kFloat));
        x = Op("FusedBatchNormV3", std::move(inputs),
               {{"U", DType::kFloat},
                {"is_training", false},
                {"epsilon", node_.attr<float>("epsilon")},
                {"data_format", node_.attrs.GetOr<std::string>("data_format", "NHWC")}});
      } else {
        x = Activate(op, x);
      }
    }
    return x;
  }

  Endpoint Activate(std::string_view name, Endpoint x) {
    if (name == "Identity") return x;
    if (name == "LeakyRelu") {
      return Op(name, {x}, {{"alpha", node_.attrs.GetOr("leakyrelu_alpha", 0.2F)}});
    }
    if (name == "_MklSwish") return Mul(x, Op("Sigmoid", {x}));
    if (name == "_MklFusedMish" || name == "Mish") return Mul(x, Op("Tanh", {Op("Softplus", {x})}));
    if (name == "_FusedHardSwish") {
      return Mul(Mul(x, Number(1.0 / 6)), Op("Relu6", {Add(x, Number(3))}));
    }
    if (name == "GeluExact") return Gelu(x, Op("Erf", {Mul(x, Number(std::numbers::sqrt2 / 2))}));
    if (name == "GeluApproximate") {
      const Endpoint cubic = Add(x, Mul(Mul(Mul(x, x), x), Number(0.044715)));
      return Gelu(x, Op("Tanh", {Mul(cubic, Number(std::sqrt(2 / std::numbers::pi)))}));
    }
    for (const std::string_view known : {"Relu", "Relu6", "Elu", "Tanh", "Sigmoid", "Softplus"}) {
      if (name == known) return Op(name, {x});
    }
    Fail(Code::kUnimplemented, "The fused op '", name, "' is unknown");
  }

  Endpoint Gelu(Endpoint x, Endpoint gate) {
    return Mul(Mul(x, Number(0.5)), Add(gate, Number(1)));
  }

  Endpoint Normalize(const std::vector<int32_t>& axes, Endpoint scale, Endpoint offset) {
    const Endpoint over = Ints(axes);
    const auto mean = [&](Endpoint x) { return Op("Mean", {x, over}, {{"keep_dims", true}}); };
    const Endpoint centered = Op("Sub", {inputs_[0], mean(inputs_[0])});
    const Endpoint variance = mean(Op("Square", {centered}));
    const Endpoint inverse = Op("Rsqrt", {Add(variance, Number(node_.attr<float>("epsilon")))});
    return Add(Mul(Mul(centered, inverse), scale), offset);
  }

  GraphBuilder& builder_;
  const Site& site_;
  const NodeInfo& node_;
  Values inputs_;
  int count_ = 0;
};

struct Fusion {
  OpDef op;
  Values (*write)(Unfuser&);
};

// A signature needs only the attrs that shape the arguments, and the defaults that differ from
// those of the table's ops.
std::map<std::string, Fusion, std::less<>> DefineFusions() {
  std::map<std::string, Fusion, std::less<>> all;
  const auto define = [&](const std::string& text, Values (*write)(Unfuser&)) {
    const Signature signature = ParseSignature(text + "; T: type = float");
    all[signature.name] = {{.signature = signature}, write};
  };
  const std::string fused = "; num_args: int; epsilon: float = 0.0001";
  const std::string product = "(input: T, filter: T, args: num_args*T) -> (output: T)" + fused;
  const std::string paddings = "paddings: Tpaddings) -> (output: T); Tpaddings: type = int32";
  define("_FusedMatMul(a: T, b: T, args: num_args*T) -> (product: T)" + fused,
         [](Unfuser& u) { return u.Contraction("MatMul"); });
  define("_FusedBatchMatMulV2" + product,
         [](Unfuser& u) { return u.Contraction("BatchMatMulV2"); });
  define("_FusedConv3D" + product, [](Unfuser& u) { return u.Conv3D(); });
  define("_FusedDepthwiseConv2dNative" + product,
         [](Unfuser& u) { return u.Contraction("DepthwiseConv2dNative"); });
  define(
      "_FusedConv2D(input: T, filter: T, args: TArgs, host_args: num_host_args*float) ->"
      "(output: T); TArgs: list(type); num_host_args: int = 0" +
          fused,
      [](Unfuser& u) { return u.Contraction("Conv2D"); });
  define("_PadWithConv2D(input: T, filter: T, " + paddings,
         [](Unfuser& u) { return u.PaddedConv(); });
  define("_PadWithFusedConv2D(input: T, filter: T, args: num_args*T, " + paddings + fused,
         [](Unfuser& u) { return u.PaddedConv(); });
  define("_Conv2DWithBias(input: T, filter: T, bias: T) -> (output: T)",
         [](Unfuser& u) { return u.ConvWithBias(); });
  define(
      "_Conv2DBackpropFilterWithBias(input: T, filter_sizes: int32, out_backprop: T) ->"
      "(output: T, bias_grad: T)",
      [](Unfuser& u) { return u.FilterAndBiasGradients(); });
  define(
      "_FusedBatchNormEx(x: T, scale: U, offset: U, mean: U, variance: U,"
      "side_input: num_side_inputs*T) -> (y: T, batch_mean: U, batch_variance: U,"
      "reserve_space_1: U, reserve_space_2: U, reserve_space_3: U); U: type;"
      "num_side_inputs: int = 0; activation_mode: string = 'Identity'",
      [](Unfuser& u) { return u.BatchNorm(); });
  define("_MaxPool(input: T) -> (output: T, workspace: uint8)",
         [](Unfuser& u) { return u.Pool("MaxPool"); });
  define("_MaxPool3D(input: T) -> (output: T, workspace: uint8)",
         [](Unfuser& u) { return u.Pool("MaxPool3D"); });
  define("_MaxPoolGrad(input: T, pooled: T, grad: T, workspace: uint8) -> (output: T)",
         [](Unfuser& u) { return u.PoolGradient("MaxPoolGrad"); });
  define(
      "_MaxPool3DGrad(input: TInput, pooled: TInput, grad: T, workspace: uint8) -> (output: T);"
      "TInput: type = float",
      [](Unfuser& u) { return u.PoolGradient("MaxPool3DGrad"); });
  define("_LayerNorm(x: T, scale: T, offset: T) -> (y: T); epsilon: float = 0.001",
         [](Unfuser& u) { return u.LayerNorm(); });
  define("_FusedInstanceNorm(x: T, gamma: T, beta: T) -> (y: T); epsilon: float = 0.0001",
         [](Unfuser& u) { return u.InstanceNorm(); });
  // Unlike Softmax's, its dtype has a default.
  define("_Softmax(logits: T) -> (softmax: T)", [](Unfuser& u) { return u.Plain("Softmax"); });
  define("_Swish(features: T) -> (activations: T)",
         [](Unfuser& u) { return u.Activation("_MklSwish"); });
  define("_FusedMish(features: T) -> (activations: T)",
         [](Unfuser& u) { return u.Activation("Mish"); });
  define("_UnaryOpsComposition(x: T) -> (y: T)", [](Unfuser& u) { return u.Composition(); });
  define("_TensorToHashBucketFast(input: T) -> (output: int64)",
         [](Unfuser& u) { return u.HashBucket(); });
  define("_ArrayToList(input: N*T) -> (output: out_types); N: int; out_types: list(type)",
         [](Unfuser& u) { return u.Forward(); });
  define("_ListToArray(input: Tin) -> (output: N*T); N: int; Tin: list(type)",
         [](Unfuser& u) { return u.Forward(); });
  return all;
}

const Fusion* FindFusion(std::string_view name) {
  if (!name.starts_with('_')) return nullptr;
  static const auto* const kFusions = new auto(DefineFusions());
  const auto it = kFusions->find(name);
  return it == kFusions->end() ? nullptr : &it->second;
}

}  // namespace

std::string PlainOpName(const OpTable& ops, const std::string& name) {
  if (!name.starts_with('_')) return name;
  if (name == "_HostCast" || name == "_If" || name == "_While") {
    return std::string(absl::StripPrefix(absl::StripPrefix(name, "_"), "Host"));
  }
  std::string_view rest = name;
  if (!absl::ConsumePrefix(&rest, "_MklNative") && !absl::ConsumePrefix(&rest, "_Mkl") &&
      !absl::ConsumePrefix(&rest, "_Host")) {
    return name;
  }
  std::string internal = absl::StrCat("_", rest);
  if (IsFusion(internal) || internal == "_Send" || internal == "_Recv") return internal;
  return ops.Find(rest) != nullptr ? std::string(rest) : name;
}

void SkipDatasetRoundTrip(GraphBuilder& builder, int reader) {
  Graph& graph = builder.graph();
  if (graph[reader].inputs.size() != 1) return;
  // The importer has put an Identity behind the op that it does not know.
  const Node& typed = graph[graph[reader].inputs[0].node];
  if (typed.op() != "Identity" || typed.inputs.size() != 1) return;
  const Node& writer = graph[typed.inputs[0].node];
  if (!writer.op().starts_with("DatasetToGraph") || writer.inputs.size() != 1) return;
  const Endpoint dataset = writer.inputs[0];
  if (graph[dataset.node].info->op == nullptr || graph.TypeOf(dataset).dtype != DType::kVariant)
    return;
  Node& node = graph[reader];
  NodeInfo info =
      MakeNodeInfo(builder.ops().Get("Identity"), node.name(), {{"T", DType::kVariant}});
  info.origin = node.info->origin;
  node.info = std::make_shared<const NodeInfo>(std::move(info));
  node.inputs = {dataset};
  node.controls.insert(node.controls.end(), writer.controls.begin(), writer.controls.end());
  Deduplicate(node.controls);
}

bool IsFusion(std::string_view name) { return FindFusion(name) != nullptr; }

const OpDef& FusionOp(std::string_view name) { return FindFusion(name)->op; }

std::vector<Endpoint> Unfuse(GraphBuilder& builder, const Site& site, const NodeInfo& node,
                             std::vector<Endpoint> inputs, const std::vector<int>& controls) {
  Unfuser unfuser(builder, site, node, std::move(inputs), controls);
  Values outputs = FindFusion(node.op_name)->write(unfuser);
  Require(std::ranges::equal(node.outputs, outputs, {}, {},
                             [&](Endpoint output) { return builder.graph().TypeOf(output); }),
          "Its outputs do not fit its inputs");
  return outputs;
}

}  // namespace headrace
