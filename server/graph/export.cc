#include "server/graph/export.h"

#include "kernels/core/op_table.h"
#include "kernels/wire/attr_codec.h"
#include "protos/peer.pb.h"

namespace headrace {
namespace {

void EncodeNode(const Node& node, pb::NodeDef& def) {
  def.set_name(node.name());
  def.set_op(node.op());
  EncodeAttrs(node.info->attrs, def);
}

void CheckEdges(const Graph& graph, const Node& node) {
  const auto exists = [&](int index) { return 0 <= index && index < graph.size(); };
  bool ok =
      node.inputs.size() == node.info->inputs.size() && std::ranges::all_of(node.controls, exists);
  for (size_t i = 0; ok && i < node.inputs.size(); ++i) {
    const Endpoint input = node.inputs[i];
    const EdgeType wanted = node.info->inputs[i];
    ok = exists(input.node) && 0 <= input.output &&
         input.output < std::ssize(graph[input.node].info->outputs) &&
         graph.TypeOf(input).dtype == wanted.dtype &&
         (graph.TypeOf(input).is_ref || !wanted.is_ref);
  }
  Require(ok, "The node '", node.name(), "' of a partition has a malformed input");
}

}  // namespace

std::vector<std::string> InputNames(const Graph& graph, const Node& node) {
  std::vector<std::string> names;
  names.reserve(node.inputs.size() + node.controls.size());
  for (const auto [source, output] : node.inputs) {
    names.push_back(output == 0 ? graph[source].name()
                                : absl::StrCat(graph[source].name(), ":", output));
  }
  for (const int control : node.controls) names.push_back("^" + graph[control].name());
  return names;
}

void ExportGraphDef(const Graph& graph, pb::GraphDef& out) {
  for (const Node& node : graph.nodes) {
    pb::NodeDef& def = *out.add_node();
    EncodeNode(node, def);
    if (node.device != nullptr) def.set_device(node.device->name);
    for (std::string& name : InputNames(graph, node)) def.add_input(std::move(name));
  }
}

void EncodePartition(const Graph& graph, pb::PartitionDef& out) {
  for (const Node& node : graph.nodes) {
    pb::PartitionDef::Node& encoded = *out.add_nodes();
    EncodeNode(node, *encoded.mutable_def());
    encoded.set_origin(node.info->origin);
    encoded.set_id(node.id);
    for (const Endpoint input : node.inputs) {
      encoded.add_input_nodes(input.node);
      encoded.add_input_outputs(input.output);
    }
    encoded.mutable_controls()->Assign(node.controls.begin(), node.controls.end());
  }
}

Graph DecodePartition(const pb::PartitionDef& proto, const OpTable& ops) {
  Graph graph;
  for (const pb::PartitionDef::Node& encoded : proto.nodes()) {
    const pb::NodeDef& def = encoded.def();
    NodeInfo info = MakeNodeInfo(ops.Get(def.op()), def.name(), DecodeAttrs(def));
    info.origin = encoded.origin();
    Node node(std::move(info));
    node.id = encoded.id();
    for (int i = 0; i < std::min(encoded.input_nodes_size(), encoded.input_outputs_size()); ++i) {
      node.inputs.push_back({encoded.input_nodes(i), encoded.input_outputs(i)});
    }
    node.controls.assign(encoded.controls().begin(), encoded.controls().end());
    graph.Add(std::move(node));
  }
  for (const Node& node : graph.nodes) CheckEdges(graph, node);
  return graph;
}

}  // namespace headrace
