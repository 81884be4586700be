#include "kernels/core/signature.h"

#include <algorithm>

namespace headrace {
namespace {

constexpr int64_t kMaxTensorsPerArg = 1 << 22;

bool Same(const AttrValue& a, const AttrValue& b) {
  if (a.kind() != b.kind()) return false;
  if (const auto* dtype = a.TryAs<DType>()) return *dtype == *b.TryAs<DType>();
  return a.ToString() == b.ToString();
}

void CheckItem(const AttrDef& def, const AttrValue& value) {
  Require(value.kind() == def.kind, "The attr '", def.name, "' must be of kind ", def.kind,
          " but is of kind ", value.kind());
  if (const auto* dtype = value.TryAs<DType>()) {
    Require(*dtype != DType::kInvalid, "The attr '", def.name, "' has an invalid dtype");
  }
  if (!def.allowed.empty() &&
      std::ranges::none_of(def.allowed, [&](const auto& other) { return Same(value, other); })) {
    Fail(Code::kInvalidArgument, "The attr '", def.name, "' is ", value.ToString(),
         ", which is not one of ", AttrValue(def.allowed).ToString());
  }
}

void CheckAttr(const AttrDef& def, const AttrValue& value) {
  if (!def.is_list) {
    CheckItem(def, value);
    if (const auto* number = value.TryAs<int64_t>(); number != nullptr && def.minimum) {
      Require(*number >= *def.minimum, "The attr '", def.name, "' is ", *number,
              " but must be at least ", *def.minimum);
    }
    return;
  }
  const auto* items = value.TryAs<AttrValue::List>();
  Require(items != nullptr, "The attr '", def.name, "' must be a list but is of kind ",
          value.kind());
  for (const AttrValue& item : *items) CheckItem(def, item);
  Require(std::ssize(*items) >= def.minimum.value_or(0), "The attr '", def.name, "' has ",
          items->size(), " items but needs at least ", def.minimum.value_or(0));
}

// Whether the attr gives some argument its type or length.
bool ShapesArgs(const Signature& signature, const std::string& attr) {
  const auto uses = [&](const ArgDef& arg) {
    return arg.type_attr == attr || arg.type_list_attr == attr || arg.number_attr == attr;
  };
  return std::ranges::any_of(signature.inputs, uses) ||
         std::ranges::any_of(signature.outputs, uses);
}

int ArgSize(const ArgDef& arg, const Attrs& attrs) {
  if (!arg.type_list_attr.empty()) {
    const AttrValue* value = attrs.Find(arg.type_list_attr);
    const auto* items = value != nullptr ? value->TryAs<AttrValue::List>() : nullptr;
    Require(items != nullptr, "The attr '", arg.type_list_attr, "' must be a list of types");
    return static_cast<int>(items->size());
  }
  if (arg.number_attr.empty()) return 1;
  const int64_t size = attrs.Get<int64_t>(arg.number_attr);
  Require(0 <= size && size <= kMaxTensorsPerArg, "The attr '", arg.number_attr, "' is ", size,
          ", which is not in [0, ", kMaxTensorsPerArg, "]");
  return static_cast<int>(size);
}

}  // namespace

void CompleteAttrs(const Signature& signature, Attrs& attrs) {
  for (const AttrDef& def : signature.attrs) {
    const AttrValue* value = attrs.Find(def.name);
    if (value != nullptr && def.is_list && value->kind() == "none") {
      attrs.Set(def.name, AttrValue::List());  // How old graphs spell an empty list.
      value = attrs.Find(def.name);
    }
    if (value != nullptr) {
      CheckAttr(def, *value);
    } else if (def.default_value) {
      attrs.Set(def.name, *def.default_value);
    } else {
      Fail(ShapesArgs(signature, def.name) ? Code::kNotFound : Code::kInvalidArgument, "The attr '",
           def.name, "' of ", signature.name, " is missing");
    }
  }
}

std::vector<EdgeType> ExpandArgs(const std::vector<ArgDef>& args, const Attrs& attrs) {
  std::vector<EdgeType> types;
  types.reserve(args.size());
  for (const ArgDef& arg : args) {
    if (!arg.type_list_attr.empty()) {
      for (const DType dtype : attrs.Get<std::vector<DType>>(arg.type_list_attr)) {
        types.push_back({dtype, arg.is_ref});
      }
    } else {
      const DType dtype = arg.type_attr.empty() ? arg.dtype : attrs.Get<DType>(arg.type_attr);
      types.insert(types.end(), ArgSize(arg, attrs), {dtype, arg.is_ref});
    }
  }
  return types;
}

ArgRange FindArg(const std::vector<ArgDef>& args, const Attrs& attrs, std::string_view name) {
  int begin = 0;
  for (const ArgDef& arg : args) {
    const int size = ArgSize(arg, attrs);
    if (arg.name == name) return {begin, size};
    begin += size;
  }
  Fail(Code::kInvalidArgument, "There is no argument named '", name, "'");
}

}  // namespace headrace
