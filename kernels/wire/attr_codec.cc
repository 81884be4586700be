#include "kernels/wire/attr_codec.h"

#include <algorithm>

#include "absl/strings/strip.h"
#include "kernels/limits/limits.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/graph.pb.h"

namespace headrace {
namespace {

using AttrMap = google::protobuf::Map<std::string, pb::AttrValue>;

// What TensorFlow has inferred. It would double the size of a graph, and its sizes may be symbols.
bool IsHint(std::string_view name) {
  return name == "_output_shapes" || name == "_input_shapes" || name == "_handle_data" ||
         name == "_handle_shapes";
}

Attrs DecodeMap(const AttrMap& map, const Attrs& bindings) {
  std::vector<const AttrMap::value_type*> entries;
  for (const auto& entry : map) {
    if (!IsHint(entry.first)) entries.push_back(&entry);
  }
  std::ranges::sort(entries, {}, [](const auto* entry) -> auto& { return entry->first; });
  Attrs attrs;
  for (const auto* entry : entries) {
    try {
      attrs.Set(entry->first, DecodeAttr(entry->second, bindings));
    } catch (const Error& error) {
      Fail(error.status().code(), "In the attr '", entry->first, "': ", error.status().message());
    }
  }
  return attrs;
}

// Placeholders let each call of a function wrap the attrs of the last, so what a request spells out
// says little about how deep or large they become.
void CheckNesting(const AttrValue& value, int depth, int64_t& count) {
  constexpr int64_t kMaxValues = 1 << 17;
  if (++count > kMaxValues) {
    Fail(Code::kResourceExhausted, "A function's attrs hold over ", kMaxValues, " values");
  }
  if (const auto* function = value.TryAs<FuncRef>()) {
    Require(depth < ProcessLimits().attr_nesting, "Functions are nested in attrs more than ",
            ProcessLimits().attr_nesting, " deep (--max-attr-nesting)");
    for (const auto& [name, nested] : function->attrs.entries()) {
      CheckNesting(nested, depth + 1, count);
    }
  } else if (const auto* items = value.TryAs<AttrValue::List>()) {
    for (const AttrValue& item : *items) CheckNesting(item, depth, count);
  }
}

AttrValue DecodeFunc(const pb::NameAttrList& proto, const Attrs& bindings) {
  AttrValue function = FuncRef{proto.name(), DecodeMap(proto.attr(), bindings)};
  int64_t count = 0;
  CheckNesting(function, 0, count);
  return function;
}

void EncodeMap(const Attrs& attrs, AttrMap& map) {
  for (const auto& [name, value] : attrs.entries()) EncodeAttr(value, map[name]);
}

Tensor DecodeConstant(const pb::TensorProto& proto) {
  Tensor tensor = DecodeTensor(proto);
  tensor.Freeze();
  return tensor;
}

AttrValue::List DecodeList(const pb::AttrValue::ListValue& list, const Attrs& bindings) {
  AttrValue::List items;
  for (const std::string& value : list.s()) items.emplace_back(value);
  for (const int64_t value : list.i()) items.emplace_back(value);
  for (const float value : list.f()) items.emplace_back(value);
  for (const bool value : list.b()) items.emplace_back(value);
  for (const int value : list.type()) items.emplace_back(DecodeDType(value));
  for (const auto& value : list.shape()) items.emplace_back(DecodeShape(value));
  for (const auto& value : list.tensor()) items.emplace_back(DecodeConstant(value));
  for (const auto& value : list.func()) items.push_back(DecodeFunc(value, bindings));
  return items;
}

void EncodeFunc(const FuncRef& function, pb::NameAttrList& proto) {
  proto.set_name(function.name);
  EncodeMap(function.attrs, *proto.mutable_attr());
}

void EncodeList(const AttrValue::List& items, pb::AttrValue::ListValue& list) {
  for (const AttrValue& item : items) {
    if (const auto* v = item.TryAs<std::string>()) list.add_s(*v);
    if (const auto* v = item.TryAs<int64_t>()) list.add_i(*v);
    if (const auto* v = item.TryAs<float>()) list.add_f(*v);
    if (const auto* v = item.TryAs<bool>()) list.add_b(*v);
    if (const auto* v = item.TryAs<DType>()) list.add_type(static_cast<pb::DataType>(*v));
    if (const auto* v = item.TryAs<PartialShape>()) EncodeShape(*v, *list.add_shape());
    if (const auto* v = item.TryAs<Tensor>()) EncodeTensor(*v, *list.add_tensor());
    if (const auto* v = item.TryAs<FuncRef>()) EncodeFunc(*v, *list.add_func());
  }
}

ArgDef DecodeArg(const pb::OpDef::ArgDef& proto) {
  return {.name = proto.name(),
          .dtype = DecodeDType(proto.type()),
          .type_attr = proto.type_attr(),
          .type_list_attr = proto.type_list_attr(),
          .number_attr = proto.number_attr(),
          .is_ref = proto.is_ref()};
}

void EncodeArg(const ArgDef& arg, pb::OpDef::ArgDef& proto) {
  proto.set_name(arg.name);
  proto.set_type(static_cast<pb::DataType>(arg.dtype));
  proto.set_type_attr(arg.type_attr);
  proto.set_type_list_attr(arg.type_list_attr);
  proto.set_number_attr(arg.number_attr);
  proto.set_is_ref(arg.is_ref);
}

}  // namespace

AttrValue DecodeAttr(const pb::AttrValue& proto, const Attrs& bindings) {
  switch (proto.value_case()) {
    case pb::AttrValue::kList:
      return DecodeList(proto.list(), bindings);
    case pb::AttrValue::kS:
      return proto.s();
    case pb::AttrValue::kI:
      return proto.i();
    case pb::AttrValue::kF:
      return proto.f();
    case pb::AttrValue::kB:
      return proto.b();
    case pb::AttrValue::kType:
      return DecodeDType(proto.type());
    case pb::AttrValue::kShape:
      return DecodeShape(proto.shape());
    case pb::AttrValue::kTensor:
      return DecodeConstant(proto.tensor());
    case pb::AttrValue::kFunc:
      return DecodeFunc(proto.func(), bindings);
    case pb::AttrValue::kPlaceholder: {
      const AttrValue* bound = bindings.Find(proto.placeholder());
      Require(bound != nullptr, "The placeholder $", proto.placeholder(), " has no value");
      return *bound;
    }
    default:
      return {};
  }
}

void EncodeAttr(const AttrValue& value, pb::AttrValue& proto) {
  if (const auto* v = value.TryAs<AttrValue::List>()) EncodeList(*v, *proto.mutable_list());
  if (const auto* v = value.TryAs<std::string>()) proto.set_s(*v);
  if (const auto* v = value.TryAs<int64_t>()) proto.set_i(*v);
  if (const auto* v = value.TryAs<float>()) proto.set_f(*v);
  if (const auto* v = value.TryAs<bool>()) proto.set_b(*v);
  if (const auto* v = value.TryAs<DType>()) proto.set_type(static_cast<pb::DataType>(*v));
  if (const auto* v = value.TryAs<PartialShape>()) EncodeShape(*v, *proto.mutable_shape());
  if (const auto* v = value.TryAs<Tensor>()) EncodeTensor(*v, *proto.mutable_tensor());
  if (const auto* v = value.TryAs<FuncRef>()) EncodeFunc(*v, *proto.mutable_func());
}

Attrs DecodeAttrs(const pb::NodeDef& node, const Attrs& bindings) {
  return DecodeMap(node.attr(), bindings);
}

void EncodeAttrs(const Attrs& attrs, pb::NodeDef& node) { EncodeMap(attrs, *node.mutable_attr()); }

Signature DecodeSignature(const pb::OpDef& proto) {
  Signature signature{.name = proto.name()};
  for (const auto& arg : proto.input_arg()) signature.inputs.push_back(DecodeArg(arg));
  for (const auto& arg : proto.output_arg()) signature.outputs.push_back(DecodeArg(arg));
  for (const auto& attr : proto.attr()) {
    AttrDef& def = signature.attrs.emplace_back();
    std::string_view kind = attr.type();
    def.name = attr.name();
    def.is_list = absl::ConsumePrefix(&kind, "list(") && absl::ConsumeSuffix(&kind, ")");
    def.kind = kind;
    if (attr.has_minimum()) def.minimum = attr.minimum();
    if (attr.has_default_value()) def.default_value = DecodeAttr(attr.default_value());
    def.allowed = DecodeList(attr.allowed_values().list(), {});
  }
  return signature;
}

void EncodeSignature(const Signature& signature, pb::OpDef& proto) {
  proto.set_name(signature.name);
  for (const ArgDef& arg : signature.inputs) EncodeArg(arg, *proto.add_input_arg());
  for (const ArgDef& arg : signature.outputs) EncodeArg(arg, *proto.add_output_arg());
  for (const AttrDef& def : signature.attrs) {
    pb::OpDef::AttrDef& attr = *proto.add_attr();
    attr.set_name(def.name);
    attr.set_type(def.is_list ? absl::StrCat("list(", def.kind, ")") : def.kind);
    attr.set_has_minimum(def.minimum.has_value());
    attr.set_minimum(def.minimum.value_or(0));
    if (def.default_value) EncodeAttr(*def.default_value, *attr.mutable_default_value());
    if (!def.allowed.empty()) EncodeAttr(def.allowed, *attr.mutable_allowed_values());
  }
}

}  // namespace headrace
