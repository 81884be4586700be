// A chain starts at a float product or convolution, and takes in what follows in this order:
//   1. Constant scales and shifts for each channel, which end up in the weights and one bias.
//   2. Additions of any other tensor, which the fused op broadcasts if it has to.
//   3. An activation.
// A convolution also takes in a Pad before it. kernels/nn/epilogue.h has the kernels' side.
#include "server/graph/fuse.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace headrace {
namespace {

// What an epilogue has room for: a bias and a residual.
constexpr size_t kMaxAddends = 2;

bool IsAnyOf(std::string_view op, std::initializer_list<std::string_view> ops) {
  return std::ranges::find(ops, op) != ops.end();
}

bool IsConvolution(const Node& node) {
  return IsAnyOf(node.op(), {"Conv2D", "Conv3D", "DepthwiseConv2dNative"});
}

// Whether the node gives floats with their channels last.
bool HasPlainOutput(const Node& node) {
  return !node.info->outputs.empty() && node.info->outputs[0].dtype == DType::kFloat &&
         !node.info->attrs.GetOr<std::string>("data_format", "").starts_with("NC");
}

bool StartsChain(const Node& node) {
  return (IsConvolution(node) || IsAnyOf(node.op(), {"MatMul", "BatchMatMulV2"})) &&
         HasPlainOutput(node) && !IsStock(node.device);
}

// Who uses each node, in the graph as it was before any fusion.
class Consumers {
 public:
  explicit Consumers(const Graph& graph) : uses_(graph.size()) {
    for (int i = 0; i < graph.size(); ++i) {
      if (graph[i].is_root) uses_[i].count += 2;
      for (const int control : graph[i].controls) uses_[control].count += 2;
      for (const Endpoint input : graph[i].inputs) {
        Uses& uses = uses_[input.node];
        uses = {uses.count + 1, i, uses.only_first_output && input.output == 0};
      }
    }
  }

  // The node that alone takes this one's first output, once, if nothing else depends on it.
  std::optional<int> Only(int node) const {
    const Uses& uses = uses_[node];
    return uses.count == 1 && uses.only_first_output ? std::optional(uses.last) : std::nullopt;
  }
  bool UseOnlyFirstOutput(int node) const { return uses_[node].only_first_output; }

 private:
  struct Uses {
    int count = 0;
    int last = -1;
    bool only_first_output = true;
  };
  std::vector<Uses> uses_;
};

// x * scale + shift, for each channel.
struct Affine {
  explicit Affine(int64_t channels = 0) : scale(channels, 1), shift(channels, 0) {}
  std::vector<double> scale, shift;
};

class Chain {
 public:
  Chain(Graph& graph, const Consumers& consumers, int head)
      : graph_(graph),
        consumers_(consumers),
        head_(graph[head]),
        last_(head),
        input_(head_.inputs[0]),
        controls_(head_.controls) {
    for (const char* name : {"transpose_a", "transpose_b", "adj_x", "adj_y", "strides", "padding",
                             "explicit_paddings", "dilations", "T"}) {
      if (const AttrValue* value = head_.info->attrs.Find(name)) attrs_.Set(name, *value);
    }
    FindWeights();
  }

  int last() const { return last_; }

  bool AbsorbPad() {
    const Node& pad = graph_[input_.node];
    if (!IsConvolution(head_) || pad.op() != "Pad" || pad.device != head_.device ||
        !consumers_.Only(input_.node) || attrs_.Get<std::string>("padding") != "VALID" ||
        !attrs_.GetOr<std::vector<int64_t>>("explicit_paddings", {}).empty()) {
      return false;
    }
    const Tensor* paddings = graph_.ConstantAt(pad.inputs[1]);
    if (paddings == nullptr || paddings->shape() != Shape{ConvolutionRank(), 2}) return false;
    const std::vector<int64_t> amounts = paddings->ToInts();
    for (size_t i = 0; i < amounts.size(); ++i) {
      const bool spatial = i >= 2 && i < amounts.size() - 2;
      if (amounts[i] < 0 || amounts[i] > (spatial ? std::numeric_limits<int32_t>::max() : 0)) {
        return false;
      }
    }
    attrs_.Set("padding", "EXPLICIT");
    attrs_.Set("explicit_paddings", amounts);
    InheritControls(pad);
    input_ = pad.inputs[0];
    return true;
  }

  // Takes in the one consumer of the last node, if it can.
  bool Absorb(int index) {
    const Node& node = graph_[index];
    if (attrs_.Has("activation") || node.device != head_.device || !HasPlainOutput(node)) {
      return false;
    }
    if (!AbsorbAffine(index) && !AbsorbAddition(node) && !AbsorbActivation(node)) return false;
    InheritControls(node);
    last_ = index;
    return true;
  }

  // Puts the fused node in the last one's place.
  void Emit(const OpTable& ops) {
    const std::string name = graph_[last_].name();
    const auto add_constant = [&](std::string_view suffix, Tensor value) {
      Node constant = MakeConstant(ops, absl::StrCat(name, "/fused_", suffix), std::move(value));
      constant.controls = graph_[head_.inputs[1].node].controls;  // They tie it to its loop.
      constant.device = head_.device;
      return Endpoint{graph_.Add(std::move(constant))};
    };
    std::vector<Endpoint> inputs = {
        input_, Scales(affine_) ? add_constant("weights", ScaledWeights()) : head_.inputs[1]};
    if (Shifts()) {
      const std::vector<float> bias(affine_.shift.begin(), affine_.shift.end());
      inputs.push_back(add_constant("bias", Tensor::Vector(bias)));
      additions_.insert(additions_.begin(), "BiasAdd");
    }
    inputs.insert(inputs.end(), addends_.begin(), addends_.end());
    attrs_.Set("num_addends", static_cast<int64_t>(additions_.size()));
    attrs_.Set("additions", additions_);

    NodeInfo info = *MakeNode(ops, "_HeadraceFused" + head_.op(), name, attrs_).info;
    // Most errors are those of the first node, so it gets the blame.
    info.origin = head_.info->origin.empty() ? head_.name() : head_.info->origin;
    Node fused(std::move(info));
    fused.inputs = std::move(inputs);
    fused.controls = controls_;
    Deduplicate(fused.controls);
    fused.device = head_.device;
    fused.is_root = graph_[last_].is_root;
    graph_[last_] = std::move(fused);
  }

 private:
  int ConvolutionRank() const { return head_.op() == "Conv3D" ? 5 : 4; }

  // Constant weights tell the number of channels, without which there is no first stage.
  void FindWeights() {
    const Tensor* weights = graph_.ConstantAt(head_.inputs[1]);
    if (weights == nullptr || weights->num_elements() == 0 ||
        weights->rank() != (IsConvolution(head_) ? ConvolutionRank() : 2)) {
      return;
    }
    weights_ = *weights;
    int64_t channels = weights_.dim(-1);
    if (head_.op() == "DepthwiseConv2dNative") channels *= weights_.dim(-2);
    if (attrs_.GetOr("transpose_b", false) || attrs_.GetOr("adj_y", false)) {
      channels = weights_.dim(0);
      channel_stride_ = weights_.dim(1);
    }
    affine_ = Affine(channels);
  }

  int64_t channels() const { return std::ssize(affine_.scale); }
  static bool Scales(const Affine& affine) {
    return std::ranges::any_of(affine.scale, [](double scale) { return scale != 1; });
  }
  bool Shifts() const {
    return std::ranges::any_of(affine_.shift, [](double shift) { return shift != 0; });
  }

  // One value for each channel, if the endpoint is a constant that would leave the result's shape
  // alone. Else empty. `as_vector` rules out broadcasting.
  std::vector<double> PerChannel(Endpoint endpoint, bool as_vector) const {
    const Tensor* value = graph_.ConstantAt(endpoint);
    if (value == nullptr || value->dtype() != DType::kFloat || value->rank() > weights_.rank() ||
        (as_vector && value->shape() != Shape{channels()})) {
      return {};
    }
    if (value->num_elements() == 1) return std::vector<double>(channels(), value->scalar<float>());
    if (value->num_elements() != channels() || value->dim(-1) != channels()) return {};
    return {value->flat<float>().begin(), value->flat<float>().end()};
  }

  std::optional<Affine> ReadArithmetic(const Node& node) const {
    const bool comes_first = node.inputs[0].node == last_;
    if (!comes_first && IsAnyOf(node.op(), {"BiasAdd", "RealDiv", "Sub"})) return std::nullopt;
    const std::vector<double> values =
        PerChannel(node.inputs[comes_first ? 1 : 0], node.op() == "BiasAdd");
    if (values.empty()) return std::nullopt;
    Affine step(channels());
    std::vector<double>& changed = IsAnyOf(node.op(), {"Mul", "RealDiv"}) ? step.scale : step.shift;
    changed = values;
    if (node.op() == "RealDiv") std::ranges::for_each(changed, [](double& x) { x = 1 / x; });
    if (node.op() == "Sub") std::ranges::for_each(changed, [](double& x) { x = -x; });
    return step;
  }

  std::optional<Affine> ReadBatchNorm(int index) const {
    const Node& node = graph_[index];
    if (!IsConvolution(head_) || node.info->attr<bool>("is_training") ||
        !consumers_.UseOnlyFirstOutput(index)) {
      return std::nullopt;
    }
    const auto read = [&](int i) { return PerChannel(node.inputs[i], true); };
    const std::vector<double> scale = read(1), offset = read(2), mean = read(3), variance = read(4);
    if (scale.empty() || offset.empty() || mean.empty() || variance.empty()) return std::nullopt;
    Affine step(channels());
    for (int64_t i = 0; i < channels(); ++i) {
      step.scale[i] = scale[i] / std::sqrt(variance[i] + node.info->attr<float>("epsilon"));
      step.shift[i] = offset[i] - mean[i] * step.scale[i];
    }
    return step;
  }

  bool AbsorbAffine(int index) {
    if (!weights_.valid() || !addends_.empty()) return false;
    const std::string& op = graph_[index].op();
    std::optional<Affine> step;
    if (IsAnyOf(op, {"Add", "AddV2", "BiasAdd", "Mul", "RealDiv", "Sub"})) {
      step = ReadArithmetic(graph_[index]);
    } else if (IsAnyOf(op, {"FusedBatchNorm", "FusedBatchNormV2", "FusedBatchNormV3"})) {
      step = ReadBatchNorm(index);
    }
    // Weights that are shared, as by the steps of an unrolled loop, would be copied for each use.
    if (!step || (Scales(*step) && !consumers_.Only(head_.inputs[1].node))) return false;
    for (int64_t i = 0; i < channels(); ++i) {
      step->shift[i] += affine_.shift[i] * step->scale[i];
      step->scale[i] *= affine_.scale[i];
      // An extreme factor could overflow or vanish in the weights, though it does not in the sum.
      const double size = std::abs(step->scale[i]);
      if (size != 0 && !(1e-12 < size && size < 1e12)) return false;
    }
    affine_ = std::move(*step);
    return true;
  }

  bool AbsorbAddition(const Node& node) {
    if (!IsAnyOf(node.op(), {"Add", "AddV2", "BiasAdd"}) ||
        addends_.size() + (Shifts() ? 1 : 0) == kMaxAddends) {
      return false;
    }
    const bool comes_first = node.inputs[0].node == last_, is_bias = node.op() == "BiasAdd";
    const Endpoint addend = node.inputs[comes_first ? 1 : 0];
    // Waiting for another device's term before starting on this one would end their overlap.
    if (is_bias ? !comes_first : graph_[addend.node].device != head_.device) return false;
    addends_.push_back(addend);
    additions_.emplace_back(is_bias ? "BiasAdd" : "AddV2");
    return true;
  }

  bool AbsorbActivation(const Node& node) {
    if (!IsAnyOf(node.op(), {"Relu", "Relu6", "LeakyRelu"})) return false;
    attrs_.Set("activation", node.op());
    if (node.op() == "LeakyRelu") attrs_.Set("alpha", node.info->attr<float>("alpha"));
    return true;
  }

  // Those of the node, and of the constants that vanish with it.
  void InheritControls(const Node& node) {
    controls_.insert(controls_.end(), node.controls.begin(), node.controls.end());
    for (const Endpoint input : node.inputs) {
      const Node& source = graph_[input.node];
      if (source.role != Role::kConst) continue;
      controls_.insert(controls_.end(), source.controls.begin(), source.controls.end());
    }
  }

  Tensor ScaledWeights() const {
    Tensor scaled = weights_.DeepCopy();
    const std::vector<float> scales(affine_.scale.begin(), affine_.scale.end());
    const std::span<float> values = scaled.mutable_flat<float>();
    for (auto value = values.begin(); value != values.end();) {
      for (const float scale : scales) {
        for (int64_t i = 0; i < channel_stride_; ++i) *value++ *= scale;
      }
    }
    return scaled;
  }

  Graph& graph_;
  const Consumers& consumers_;
  const Node head_;
  int last_;
  Endpoint input_;
  std::vector<int> controls_;
  Attrs attrs_;

  Tensor weights_;  // Not valid() unless they are constant.
  int64_t channel_stride_ = 1;
  Affine affine_;
  std::vector<Endpoint> addends_;
  std::vector<std::string> additions_;
};

}  // namespace

void Fuse(Graph& graph, const OpTable& ops) {
  const Consumers consumers(graph);
  // Both terms of a sum may come from chains, and the first to reach it gets it.
  std::vector<bool> taken(graph.size());
  for (const int head : TopologicalOrder(graph)) {
    if (!StartsChain(graph[head])) continue;
    Chain chain(graph, consumers, head);
    const bool padded = chain.AbsorbPad();
    while (const std::optional<int> next = consumers.Only(chain.last())) {
      if (taken[*next] || !chain.Absorb(*next)) break;
      taken[*next] = true;
    }
    if (padded || chain.last() != head) chain.Emit(ops);
  }
}

}  // namespace headrace
