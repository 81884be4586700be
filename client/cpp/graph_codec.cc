#include "client/cpp/graph_codec.h"

#include <limits>

#include "client/cpp/graph_state.h"
#include "kernels/wire/attr_codec.h"
#include "kernels/wire/raw_codec.h"
#include "protos/op_table.pb.h"

// From exported_ops.S.
extern "C" [[gnu::visibility("hidden")]] const char headrace_exported_ops[];
extern "C" [[gnu::visibility("hidden")]] const char headrace_exported_ops_end[];

namespace headrace::client {
namespace {

OpCatalog DecodeCatalog() {
  pb::ExportedOps exported;
  if (!exported.ParseFromString({headrace_exported_ops, headrace_exported_ops_end})) {
    Fail(Code::kInternal, "The library's table of ops is damaged");
  }
  OpCatalog catalog;
  for (const pb::OpDef& op : exported.op()) catalog[op.name()].signature = DecodeSignature(op);
  for (const auto& [op, rule] : exported.shape_rules()) catalog[op].shape_rule = rule;
  return catalog;
}

}  // namespace

const OpCatalog& ExportedOps() {
  static const auto* const catalog = new OpCatalog(DecodeCatalog());
  return *catalog;
}

void AppendNode(const NodeData& node, absl::Cord& graph_def) {
  pb::NodeDef def;
  def.set_name(node.name);
  def.set_op(node.op);
  def.set_device(node.device);
  def.mutable_input()->Assign(node.inputs.begin(), node.inputs.end());
  for (const auto& [name, value] : node.attrs.entries()) {
    if (value.TryAs<Tensor>() == nullptr) EncodeAttr(value, (*def.mutable_attr())[name]);
  }
  AppendNode(def, node.attrs, graph_def);
}

void AppendNode(pb::NodeDef& def, const Attrs& attrs, absl::Cord& graph_def) {
  constexpr int kMapKey = 1, kMapValue = 2;
  absl::Cord bytes;
  for (const auto& [name, value] : attrs.entries()) {
    const Tensor* tensor = value.TryAs<Tensor>();
    if (tensor == nullptr) continue;
    // A list of values stays as it is, since it may stand for far more elements than it has.
    const auto given = def.attr().find(name);
    if (given != def.attr().end() && given->second.tensor().tensor_content().empty()) continue;
    def.mutable_attr()->erase(name);
    absl::Cord attr, entry;
    AppendField(pb::AttrValue::kTensorFieldNumber, SerializeTensor(*tensor), attr);
    AppendField(kMapKey, absl::Cord(name), entry);
    AppendField(kMapValue, std::move(attr), entry);
    AppendField(pb::NodeDef::kAttrFieldNumber, std::move(entry), bytes);
  }
  bytes.Prepend(def.SerializeAsCord());
  AppendField(pb::GraphDef::kNodeFieldNumber, std::move(bytes), graph_def);
}

absl::Cord WithVersions(absl::Cord graph_def, int producer) {
  pb::VersionDef versions;
  versions.set_producer(producer);
  AppendField(pb::GraphDef::kVersionsFieldNumber, versions.SerializeAsCord(), graph_def);
  if (graph_def.size() > std::numeric_limits<int32_t>::max()) {
    Fail(Code::kResourceExhausted, "The graph is over protobuf's limit of 2 GiB");
  }
  return graph_def;
}

}  // namespace headrace::client
