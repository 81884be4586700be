#include "tests/fuzz/call_editor.h"

#include <algorithm>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "kernels/wire/attr_codec.h"
#include "kernels/wire/tensor_codec.h"
#include "tests/fuzz/op_runner.h"

namespace headrace {
namespace {

constexpr int kMaxNodes = 60;

// Ops whose names share one of these words work on one kind of resource or variant.
constexpr std::string_view kFamilies[] = {
    "Reader",      "Queue",    "Table",    "TensorArray", "TensorList", "Stack",
    "Accumulator", "Iterator", "Optional", "Dataset",     "Generator",  "Cache",
    "Ragged",      "Sparse",   "Stage",    "Unstage",     "Var"};

std::string_view FamilyOf(std::string_view name) {
  const auto* family = std::ranges::find_if(
      kFamilies, [&](std::string_view word) { return absl::StrContainsIgnoreCase(name, word); });
  if (family == std::end(kFamilies)) return "";
  return *family == "Unstage" ? "Stage" : *family;
}

const std::vector<const OpDef*>& OpsOf(std::string_view family) {
  static const auto* const members = [] {
    auto* table = new std::map<std::string_view, std::vector<const OpDef*>>;
    for (const OpDef* op : AllOps().All()) (*table)[FamilyOf(op->signature.name)].push_back(op);
    for (const std::string_view word : kFamilies) (*table)[word];
    return table;
  }();
  return members->at(family);
}

bool IsHandle(DType dtype, bool is_ref) {
  return StorageType(dtype) == DType::kVariant || (is_ref && dtype == DType::kString);
}

bool IsSource(const OpDef& op) {
  return std::ranges::none_of(op.signature.inputs,
                              [](const ArgDef& arg) { return IsHandle(arg.dtype, arg.is_ref); });
}

// An op that writes what this one parses, or null.
const OpDef* EncoderFor(std::string_view op) {
  if (absl::StrContains(op, "Jpeg") && !op.starts_with("Encode"))
    return AllOps().Find("EncodeJpeg");
  if (op == "DecodeImage") return AllOps().Find("EncodePng");
  const std::string encoder = absl::StrReplaceAll(
      op, {{"Decode", "Encode"}, {"Deserialize", "Serialize"}, {"Parse", "Serialize"}});
  return encoder != op && FamilyOf(op) != "Iterator" ? AllOps().Find(encoder) : nullptr;
}

bool IsConstant(const pb::NodeDef* node) { return node != nullptr && node->op() == "Const"; }
Tensor ValueOf(const pb::NodeDef& constant) { return DecodeAttrs(constant).Get<Tensor>("value"); }

void SetValue(pb::NodeDef& constant, const Tensor& value) {
  pb::TensorProto proto;
  EncodeTensor(value, proto);
  *(*constant.mutable_attr())["value"].mutable_tensor() = std::move(proto);
  (*constant.mutable_attr())["dtype"].set_type(static_cast<pb::DataType>(value.dtype()));
}

NodeInfo InfoOf(const pb::NodeDef& node) {
  return MakeNodeInfo(AllOps().Get(node.op()), node.name(), DecodeAttrs(node));
}

}  // namespace

pb::NodeDef& CallEditor::AddNode(std::string_view op, const std::vector<std::string>& inputs) {
  Require(graph_.node_size() < kMaxNodes, "The graph is full");
  int number = graph_.node_size();
  while (Find(absl::StrCat("n", number)) != nullptr) ++number;
  pb::NodeDef& node = *graph_.add_node();
  node.set_name(absl::StrCat("n", number));
  node.set_op(op);
  node.mutable_input()->Assign(inputs.begin(), inputs.end());
  return node;
}

std::string CallEditor::AddConstant(const Tensor& value) {
  pb::NodeDef& node = AddNode("Const");
  SetValue(node, value);
  return node.name();
}

pb::NodeDef* CallEditor::Find(const std::string& input) {
  const auto node = std::ranges::find(*graph_.mutable_node(), SplitInput(input).first,
                                      [](const pb::NodeDef& def) { return def.name(); });
  return node == graph_.mutable_node()->end() ? nullptr : &*node;
}

void CallEditor::AddCall(const OpDef& op) {
  pb::NodeDef& node = AddNode(op.signature.name);
  Complete(node, 0);
  const auto& outputs = op.signature.outputs;
  if (FamilyOf(node.op()) == "Dataset" && !outputs.empty() && outputs[0].name == "handle") {
    Iterate(node);
  }
}

void CallEditor::Iterate(const pb::NodeDef& dataset) {
  const auto add = [&](std::string_view op, const std::vector<std::string>& inputs) {
    pb::NodeDef& node = AddNode(op, inputs);
    auto& attrs = *node.mutable_attr();
    attrs["output_types"].mutable_list()->add_type(pb::DT_STRING);
    attrs["output_shapes"].mutable_list()->add_shape()->set_unknown_rank(true);
    for (const auto& [name, value] : dataset.attr()) {
      if (name.ends_with("output_types")) attrs["output_types"] = value;
      if (name == "output_shapes") attrs[name] = value;
    }
    return node.name();
  };
  const std::string iterator = add("AnonymousIteratorV3", {});
  add("MakeIterator", {dataset.name(), iterator});
  add("IteratorGetNext", {iterator});
  add("DeserializeIterator", {iterator, add("SerializeIterator", {iterator})});
  for (int i = 0; i < 3; ++i) add("IteratorGetNext", {iterator});
}

void CallEditor::Complete(pb::NodeDef& node, int depth) {
  const Signature& signature = AllOps().Get(node.op()).signature;
  for (const AttrDef& def : signature.attrs) {
    if (node.attr().contains(def.name) || (def.default_value && !dice_.OneIn(4))) continue;
    EncodeAttr(LikelyAttr(def, theme_, dice_), (*node.mutable_attr())[def.name]);
  }
  const NodeInfo info = InfoOf(node);
  int index = 0;
  for (const ArgDef& arg : signature.inputs) {
    for (const EdgeType type : ExpandArgs({arg}, info.attrs)) {
      if (index == node.input_size()) node.add_input(NewInput(node, arg, type, depth));
      const pb::NodeDef* source = Find(node.input(index));
      if (IsConstant(source) && type.dtype != DType::kResource) {
        if (const Tensor value = ValueOf(*source); value.dtype() != type.dtype) {
          node.set_input(index, AddConstant(Refilled(value, type.dtype, value.shape())));
        }
      }
      ++index;
    }
  }
  node.mutable_input()->DeleteSubrange(index, node.input_size() - index);
}

std::string CallEditor::NewInput(const pb::NodeDef& node, const ArgDef& arg, EdgeType type,
                                 int depth) {
  const bool is_handle = IsHandle(type.dtype, type.is_ref);
  std::string_view family = FamilyOf(arg.name);
  if (family.empty()) family = FamilyOf(node.op());
  if (is_handle ? !dice_.OneIn(8) : dice_.OneIn(4)) {
    std::vector<std::string> present;
    for (const pb::NodeDef& other : graph_.node()) {
      if (&other == &node || IsConstant(&other)) continue;
      if (is_handle && FamilyOf(other.op()) != family && !dice_.OneIn(8)) continue;
      const std::vector<EdgeType> outputs = InfoOf(other).outputs;
      const auto output = std::ranges::find(outputs, type);
      if (output == outputs.end() || other.input_size() < InfoOf(other).inputs.size()) continue;
      present.push_back(absl::StrCat(other.name(), ":", output - outputs.begin()));
    }
    if (!present.empty()) return dice_.Pick(present);
  }
  const bool is_variable = node.op().starts_with("Resource") && family != "Accumulator";
  for (int attempt = 0; is_handle && !is_variable && !family.empty() && attempt < 99; ++attempt) {
    const OpDef& op = *dice_.Pick(OpsOf(family));
    const auto& outputs = op.signature.outputs;
    if (outputs.empty() || EdgeType{outputs[0].dtype, outputs[0].is_ref} != type) continue;
    if (!IsSource(op) && (depth > 0 || !dice_.OneIn(4))) continue;
    pb::NodeDef& source = AddNode(op.signature.name);
    Complete(source, depth + 1);
    return source.name();
  }
  if (const OpDef* encoder = EncoderFor(node.op());
      encoder != nullptr && node.input().empty() && depth == 0 && !dice_.OneIn(4)) {
    pb::NodeDef& source = AddNode(encoder->signature.name);
    Complete(source, depth + 1);
    return source.name();
  }
  const DType dtype = type.dtype == DType::kResource ? theme_.dtype : type.dtype;
  return AddConstant(LikelyTensor(dtype, arg.name, theme_, dice_));
}

// A computed input may become a constant, which is how variants and encoded strings get damaged.
void CallEditor::ChangeInput(pb::NodeDef& node) {
  std::string& input = dice_.Pick(*node.mutable_input());
  pb::NodeDef* source = Find(input);
  if (IsConstant(source)) {
    const Tensor value = ValueOf(*source);
    if (!dice_.OneIn(4)) return SetValue(*source, OddTensor(value, dice_));
    const pb::NodeDef& other = dice_.Pick(graph_.node());
    const Shape shape = IsConstant(&other) && dice_.OneIn(2) ? ValueOf(other).shape() : Shape();
    return SetValue(*source, Refilled(value, value.dtype(), shape));
  }
  const auto [name, output] = SplitInput(input);
  const Tensor value = RunCalls(graph_)[name].at(output);
  Require(value.dtype() != DType::kResource && value.num_bytes() < 4096);
  input = AddConstant(OddTensor(value, dice_));
}

void CallEditor::ChangeAttr(pb::NodeDef& node) {
  const NodeInfo info = InfoOf(node);
  Require(!info.op->signature.attrs.empty());
  const AttrDef& def = dice_.Pick(info.op->signature.attrs);
  pb::NodeDef changed = node;
  pb::AttrValue& attr = (*changed.mutable_attr())[def.name];
  attr.Clear();
  EncodeAttr(OddAttr(def, *info.attrs.Find(def.name), dice_), attr);
  const NodeInfo checked = InfoOf(changed);
  Require(checked.inputs.size() + checked.outputs.size() < kMaxNodes);
  node = changed;
  Complete(node, 0);
}

// Replaces a size wherever it occurs, so that shapes still agree. With a second one at zero,
// tensors stay small however large the first becomes.
void CallEditor::ChangeSizes() {
  const int64_t from = 1 + dice_.Below(5), to = dice_.OddInt(from);
  const int64_t emptied = to > 100 || dice_.OneIn(2) ? 1 + dice_.Below(5) : -1;
  const auto replace = [&](int64_t size) { return size == from ? to : size == emptied ? 0 : size; };
  const bool values_too = !dice_.OneIn(3);
  for (pb::NodeDef& node : *graph_.mutable_node()) {
    if (!IsConstant(&node)) continue;
    Catch([&] {
      const Tensor value = ValueOf(node);
      const bool is_index = value.dtype() == DType::kInt32 || value.dtype() == DType::kInt64;
      const bool holds_sizes = is_index && value.rank() < 2 && values_too;
      std::vector<int64_t> sizes = holds_sizes ? value.ToInts() : value.shape().ToVector();
      std::ranges::transform(sizes, sizes.begin(), replace);
      SetValue(node, holds_sizes ? Refilled(Tensor::Vector(sizes), value.dtype(), value.shape())
                                 : Refilled(value, value.dtype(), Shape(sizes)));
    }).IgnoreError();
  }
}

void CallEditor::DropUnusedConstants() {
  std::set<std::string> used;
  for (const pb::NodeDef& node : graph_.node()) {
    for (const std::string& input : node.input()) used.insert(SplitInput(input).first);
  }
  for (int i = graph_.node_size() - 1; i >= 0; --i) {
    if (IsConstant(&graph_.node(i)) && !used.contains(graph_.node(i).name())) {
      graph_.mutable_node()->DeleteSubrange(i, 1);
    }
  }
}

void CallEditor::Mutate() {
  std::vector<pb::NodeDef*> calls;
  for (pb::NodeDef& node : *graph_.mutable_node()) {
    if (!IsConstant(&node)) calls.push_back(&node);
  }
  Require(!calls.empty());
  pb::NodeDef& node = *dice_.Pick(calls);
  const std::string_view family = FamilyOf(node.op());
  const int64_t choice = dice_.Below(20);
  if (choice < 10 && node.input_size() > 0) return ChangeInput(node);
  if (choice < 15) {
    ChangeAttr(node);
  } else if (choice < 18 || family.empty() || family == "Sparse") {
    ChangeSizes();
  } else {
    for (const pb::NodeDef& other : graph_.node()) {
      if (IsConstant(&other) && dice_.OneIn(2)) {
        theme_.dtype = ValueOf(other).dtype();
        theme_.shape = ValueOf(other).shape();
      }
    }
    Require(theme_.shape.num_elements() > 0);
    AddCall(*dice_.Pick(OpsOf(family)));
  }
  DropUnusedConstants();
}

}  // namespace headrace
