#include <algorithm>

#include "kernels/core/op_table.h"
#include "server/graph/optimize.h"

namespace headrace {
namespace {

// A result may be larger than its inputs only up to this size, since plans keep their constants.
constexpr size_t kMaxGrownBytes = size_t{4} << 20;
// A constant keeps the control inputs of all that was folded into it; this bounds their copying.
constexpr size_t kMaxControls = 32;

bool IsFoldable(const Graph& graph, const Node& node) {
  const auto is_value = [](EdgeType type) {
    return !type.is_ref && StorageType(type.dtype) != DType::kVariant;
  };
  return node.role == Role::kCompute && !node.HasEffects() && !node.inputs.empty() &&
         !node.info->outputs.empty() && node.info->op->cost != Cost::kBlocking &&
         !node.info->attrs.Has("f") && std::ranges::all_of(node.info->inputs, is_value) &&
         std::ranges::all_of(node.info->outputs, is_value) &&
         std::ranges::all_of(node.inputs, [&](Endpoint input) { return graph.ConstantAt(input); });
}

// Large Fills initialize variables, and are the common case that is not worth even trying.
bool IsLargeFill(const NodeInfo& node, const std::vector<Tensor>& inputs) {
  return node.op_name == "Fill" && Shape(inputs[0].ToInts()).num_elements() >
                                       kMaxGrownBytes / ElementSize(node.outputs[0].dtype);
}

size_t TotalBytes(const std::vector<Tensor>& tensors) {
  size_t bytes = 0;
  for (const Tensor& tensor : tensors) bytes += tensor.num_bytes();
  return bytes;
}

// Returns nothing if the node should stay as it is.
std::vector<Tensor> Evaluate(const Graph& graph, const Node& node, const Context& host) {
  std::vector<Tensor> inputs;
  inputs.reserve(node.inputs.size());
  for (const Endpoint input : node.inputs) inputs.push_back(*graph.ConstantAt(input));
  const size_t max_bytes = std::max(kMaxGrownBytes, TotalBytes(inputs));
  std::vector<Tensor> outputs(node.info->outputs.size());
  const absl::Status status = Catch([&] {
    if (IsLargeFill(*node.info, inputs)) return;
    Call call(*node.info, host, inputs.data(), outputs.data());
    CreateKernel(*node.info, host.device->type())->Compute(call);
  });
  const bool complete =
      std::ranges::equal(outputs, node.info->outputs, {}, &Tensor::dtype, &EdgeType::dtype);
  if (!status.ok() || !complete || TotalBytes(outputs) > max_bytes) outputs.clear();
  return outputs;
}

}  // namespace

void FoldConstants(Graph& graph, const OpTable& ops, const Context& host) {
  const FlushSubnormals flush;
  // A folded node becomes its own output 0. Its other outputs follow each other from this position.
  std::vector<int> other_outputs(graph.size(), -1);
  for (const int index : TopologicalOrder(graph)) {
    host.cancellation->ThrowIfCancelled();
    for (Endpoint& input : graph[index].inputs) {
      if (input.output > 0 && other_outputs[input.node] >= 0) {
        input = {other_outputs[input.node] + input.output - 1, 0};
      }
    }
    if (!IsFoldable(graph, graph[index])) continue;
    const Node node = graph[index];
    // Control inputs alone tie a constant to its branch or loop.
    std::vector<int> controls = node.controls;
    for (const Endpoint input : node.inputs) {
      const std::vector<int>& inherited = graph[input.node].controls;
      controls.insert(controls.end(), inherited.begin(), inherited.end());
    }
    Deduplicate(controls);
    if (controls.size() > kMaxControls) continue;

    const std::vector<Tensor> values = Evaluate(graph, node, host);
    if (!values.empty()) other_outputs[index] = graph.size();
    for (size_t i = 0; i < values.size(); ++i) {
      Node constant =
          MakeConstant(ops, i == 0 ? node.name() : absl::StrCat(node.name(), "/", i), values[i]);
      constant.controls = controls;
      constant.device = node.device;
      if (i == 0) {
        constant.is_root = node.is_root;
        graph[index] = std::move(constant);
      } else {
        graph.Add(std::move(constant));
      }
    }
  }
}

}  // namespace headrace
