#include "server/graph/builder.h"

#include <algorithm>

#include "kernels/core/op_table.h"
#include "kernels/limits/limits.h"

namespace headrace {

const DeviceName* GraphBuilder::Device(std::string_view text, const DeviceName* defaults) {
  auto it = requests_.names.find(text);
  if (it == requests_.names.end())
    it = requests_.names.emplace(text, DeviceName::Parse(text)).first;
  if (defaults == nullptr) return &it->second;
  if (text.empty()) return defaults;
  DeviceName merged = it->second.WithDefaults(*defaults);
  return &requests_.names.try_emplace(merged.ToString(), merged).first->second;
}

int GraphBuilder::Add(const Site& site, NodeInfo info) {
  if (graph_.size() >= ProcessLimits().nodes) {
    Fail(Code::kResourceExhausted, "The graph has more than ", ProcessLimits().nodes,
         " nodes (--max-graph-nodes)");
  }
  info.name = site.name;
  info.origin = site.origin;
  Node node(std::move(info));
  node.id = graph_.size();
  requests_.devices.push_back(site.device);
  return graph_.Add(std::move(node));
}

int GraphBuilder::Emit(const Site& site, std::string_view op, std::vector<Endpoint> inputs,
                       std::vector<int> controls, Attrs attrs) {
  const OpDef& def = ops_.Get(op);
  const std::vector<AttrDef>& declared = def.signature.attrs;
  if (!attrs.Has("T") && std::ranges::find(declared, "T", &AttrDef::name) != declared.end()) {
    attrs.Set("T", graph_.TypeOf(inputs[0]).dtype);
  }
  const int node = Add(site, MakeNodeInfo(def, "", std::move(attrs)));
  graph_[node].inputs = std::move(inputs);
  graph_[node].controls = std::move(controls);
  return node;
}

int GraphBuilder::EmitConstant(const Site& site, Tensor value, std::vector<int> controls) {
  value.Freeze();
  return Emit(site, "Const", {}, std::move(controls), {{"dtype", value.dtype()}, {"value", value}});
}

}  // namespace headrace
