#include "kernels/core/attrs.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace headrace {
namespace {

struct Printer {
  std::string operator()(std::monostate) const { return "<none>"; }
  std::string operator()(int64_t value) const { return absl::StrCat(value); }
  std::string operator()(float value) const { return absl::StrFormat("%.9g", value); }
  std::string operator()(bool value) const { return value ? "true" : "false"; }
  std::string operator()(const std::string& value) const {
    return absl::StrCat("'", absl::CEscape(value), "'");
  }
  std::string operator()(DType value) const { return std::string(Name(value)); }
  std::string operator()(const PartialShape& value) const { return value.ToString(); }
  std::string operator()(const Tensor& value) const {
    const std::string elements =
        IsPlain(value.dtype()) ? absl::BytesToHexString({value.raw<char>(), value.num_bytes()})
                               : value.Summarize(-1);
    return absl::StrCat(value.dtype(), value.shape(), "<", elements, ">");
  }
  std::string operator()(const FuncRef& value) const {
    return absl::StrCat(value.name, value.attrs.ToString());
  }
  std::string operator()(const AttrValue::List& values) const {
    const auto format = [](std::string* out, const AttrValue& item) { *out += item.ToString(); };
    return absl::StrCat("[", absl::StrJoin(values, ", ", format), "]");
  }
};

}  // namespace

// These are out of line so that the variant's machinery is compiled once, not in every kernel file.
Attrs::Attrs() = default;
Attrs::Attrs(const Attrs&) = default;
Attrs::Attrs(Attrs&&) noexcept = default;
Attrs& Attrs::operator=(const Attrs&) = default;
Attrs& Attrs::operator=(Attrs&&) noexcept = default;
Attrs::~Attrs() = default;

AttrValue::AttrValue() = default;
AttrValue::AttrValue(int value) : value_(int64_t{value}) {}
AttrValue::AttrValue(int64_t value) : value_(value) {}
AttrValue::AttrValue(float value) : value_(value) {}
AttrValue::AttrValue(bool value) : value_(value) {}
AttrValue::AttrValue(const char* value) : value_(std::string(value)) {}
AttrValue::AttrValue(std::string value) : value_(std::move(value)) {}
AttrValue::AttrValue(DType value) : value_(value) {}
AttrValue::AttrValue(PartialShape value) : value_(std::move(value)) {}
AttrValue::AttrValue(Tensor value) : value_(std::move(value)) {}
AttrValue::AttrValue(FuncRef value) : value_(std::move(value)) {}
AttrValue::AttrValue(List values) : value_(std::move(values)) {}
AttrValue::AttrValue(const AttrValue&) = default;
AttrValue::AttrValue(AttrValue&&) noexcept = default;
AttrValue& AttrValue::operator=(const AttrValue&) = default;
AttrValue& AttrValue::operator=(AttrValue&&) noexcept = default;
AttrValue::~AttrValue() = default;

Attrs::Attrs(std::initializer_list<Entry> entries) {
  for (const auto& [name, value] : entries) Set(name, value);
}

const AttrValue* Attrs::Find(std::string_view name) const {
  constexpr size_t kMaxLinearSearch = 16;
  if (entries_.size() > kMaxLinearSearch) {
    const auto it = std::ranges::lower_bound(entries_, name, {}, &Entry::first);
    return it != entries_.end() && it->first == name ? &it->second : nullptr;
  }
  for (const auto& [key, value] : entries_) {
    if (key == name) return &value;
  }
  return nullptr;
}

const AttrValue& Attrs::At(std::string_view name) const {
  const AttrValue* value = Find(name);
  Require(value != nullptr, "The attr '", name, "' is missing");
  return *value;
}

void Attrs::Set(std::string_view name, AttrValue value) {
  const auto it = std::ranges::lower_bound(entries_, name, {}, &Entry::first);
  if (it != entries_.end() && it->first == name) {
    it->second = std::move(value);
  } else {
    entries_.emplace(it, name, std::move(value));
  }
}

std::string Attrs::ToString() const {
  const auto format = [](std::string* out, const Entry& entry) {
    absl::StrAppend(out, entry.first, "=", entry.second.ToString());
  };
  return absl::StrCat("{", absl::StrJoin(entries_, ", ", format), "}");
}

std::string_view AttrValue::kind() const {
  constexpr std::string_view kKinds[] = {"none", "int",   "float",  "bool", "string",
                                         "type", "shape", "tensor", "func", "list"};
  return kKinds[value_.index()];
}

std::string AttrValue::ToString() const { return std::visit(Printer(), value_); }

void AttrValue::FailKind(std::string_view name) const {
  Fail(Code::kInvalidArgument, "The attr '", name, "' has a value of the wrong kind: ", kind());
}

}  // namespace headrace
