#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "kernels/core/signature.h"

namespace headrace {
namespace {

constexpr std::pair<std::string_view, std::string_view> kTypeGroups[] = {
    {"floats", "half bfloat16 float double"},
    {"complex", "complex64 complex128"},
    {"index", "int32 int64"},
    {"ints", "int8 int16 int32 int64 uint8 uint16 uint32 uint64"},
    {"quantized", "qint8 quint8 qint16 quint16 qint32"},
    {"real", "floats ints"},
    {"number", "real complex quantized"},
};

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text), rest_(text) {}

  Signature Parse() {
    Signature signature;
    signature.name = Word();
    signature.inputs = Args();
    Expect("->");
    signature.outputs = Args();
    while (Accept(";")) signature.attrs.push_back(Attr());
    Check(rest_.empty(), "the end");
    for (ArgDef& arg : signature.inputs) ResolveType(signature, arg);
    for (ArgDef& arg : signature.outputs) ResolveType(signature, arg);
    return signature;
  }

 private:
  void Check(bool ok, std::string_view expected) const {
    Require(ok, "Expected ", expected, " before \"", rest_, "\" in the signature ", text_);
  }
  bool Accept(std::string_view token) {
    rest_ = absl::StripLeadingAsciiWhitespace(rest_);
    return absl::ConsumePrefix(&rest_, token);
  }
  void Expect(std::string_view token) { Check(Accept(token), token); }

  // A name or a number.
  std::string_view Word() {
    Accept("");
    const auto end = std::ranges::find_if_not(rest_, [](char c) {
      return absl::ascii_isalnum(c) || c == '_' || c == '.' || c == '-' || c == '+';
    });
    const std::string_view word(rest_.begin(), end);
    Check(!word.empty(), "a word");
    rest_.remove_prefix(word.size());
    return word;
  }

  void Items(std::string_view closer, absl::FunctionRef<void()> item) {
    if (Accept(closer)) return;
    do {
      item();
    } while (Accept(","));
    Expect(closer);
  }

  // Leaves each type's name in `type_attr`, since the attrs are not known yet.
  std::vector<ArgDef> Args() {
    std::vector<ArgDef> args;
    Expect("(");
    Items(")", [&] {
      ArgDef& arg = args.emplace_back();
      arg.name = Word();
      Expect(":");
      arg.is_ref = Accept("ref ");
      arg.type_attr = Word();
      if (Accept("*")) arg.number_attr = std::exchange(arg.type_attr, Word());
    });
    return args;
  }

  void ResolveType(const Signature& signature, ArgDef& arg) const {
    const auto attr = std::ranges::find(signature.attrs, arg.type_attr, &AttrDef::name);
    if (attr == signature.attrs.end()) {
      arg.dtype = Type(std::exchange(arg.type_attr, ""));
    } else if (attr->is_list) {
      arg.type_list_attr = std::exchange(arg.type_attr, "");
    }
  }

  AttrDef Attr() {
    AttrDef def;
    def.name = Word();
    Expect(":");
    def.is_list = Accept("list(");
    if (Accept("{")) {
      Items("}", [&] { AddAllowed(def); });
    } else {
      def.kind = Word();
    }
    if (def.is_list) Expect(")");
    if (Accept(">=")) def.minimum = Int();
    if (!Accept("=")) return def;
    if (def.is_list) {
      AttrValue::List items;
      Expect("[");
      Items("]", [&] { items.push_back(Value(def.kind)); });
      def.default_value = std::move(items);
    } else {
      def.default_value = Value(def.kind);
    }
    return def;
  }

  void AddAllowed(AttrDef& def) {
    Accept("");
    def.kind = rest_.starts_with('\'') ? "string" : "type";
    if (def.kind == "string") return def.allowed.push_back(Value(def.kind));
    AddTypes(Word(), def.allowed);
  }

  void AddTypes(std::string_view name, AttrValue::List& types) const {
    for (const auto& [group, members] : kTypeGroups) {
      if (group != name) continue;
      for (const std::string_view member : absl::StrSplit(members, ' ')) AddTypes(member, types);
      return;
    }
    types.emplace_back(Type(name));
  }

  DType Type(std::string_view name) const {
    const std::optional<DType> dtype = DTypeFromName(name);
    Check(dtype.has_value(), "a dtype or an attr");
    return *dtype;
  }

  int64_t Int() {
    int64_t value = 0;
    Check(absl::SimpleAtoi(Word(), &value), "an integer");
    return value;
  }

  std::string String() {
    Expect("'");
    const size_t end = rest_.find('\'');
    std::string value;
    Check(end != std::string_view::npos && absl::CUnescape(rest_.substr(0, end), &value),
          "a string");
    rest_.remove_prefix(end + 1);
    return value;
  }

  PartialShape ShapeValue() {
    if (Accept("unknown")) return {};
    std::vector<int64_t> dims;
    Expect("[");
    Items("]", [&] { dims.push_back(Int()); });
    return PartialShape(std::move(dims));
  }

  // A vector of bytes, such as a colour: uint8[255, 0, 0].
  Tensor TensorValue() {
    std::vector<uint8_t> bytes;
    Expect("uint8[");
    Items("]", [&] { bytes.push_back(Int()); });
    return Tensor::Vector(bytes);
  }

  AttrValue Value(std::string_view kind) {
    if (kind == "tensor") return TensorValue();
    if (kind == "int") return Int();
    if (kind == "bool") return Word() == "true";
    if (kind == "string") return String();
    if (kind == "type") return Type(Word());
    if (kind == "shape") return ShapeValue();
    if (kind == "func") return FuncRef{String(), {}};
    float value = 0;
    Check(kind == "float" && absl::SimpleAtof(Word(), &value), "a default value");
    return value;
  }

  const std::string_view text_;
  std::string_view rest_;
};

}  // namespace

Signature ParseSignature(std::string_view text) { return Parser(text).Parse(); }

}  // namespace headrace
