// Ops that write tensors as text.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "kernels/core/op_table.h"
#include "kernels/text/text.h"

namespace headrace {
namespace {

constexpr int64_t kFormatCost = 300;

std::string Describe(const Variant& value) {
  return absl::StrCat("Variant<", value.empty() ? "empty" : value.get()->type_name(), ">");
}

// Formats each element as printf would, with `fill` as its flag.
class AsString final : public Kernel {
 public:
  explicit AsString(const NodeInfo& node)
      : width_(std::max<int64_t>(node.attr<int64_t>("width"), 0)),
        precision_(std::max<int64_t>(node.attr<int64_t>("precision"), -1)),
        fill_(node.attr<std::string>("fill")),
        conversion_(Conversion(node)),
        pattern_(absl::StrCat("%", fill_, "*.*", conversion_)),
        format_(pattern_) {
    Require(width_ <= kMaxDigits && precision_ <= kMaxDigits,
            "The width and the precision may be at most ", kMaxDigits);
    Require(fill_.size() <= 1 && fill_.find_first_not_of(" +-0#") == std::string::npos,
            "The fill must be empty or one of ' +-0#', not '", fill_, "'");
  }

  void Compute(Call& c) override {
    const Tensor& in = c.input(0);
    if (in.dtype() == DType::kString && width_ == 0) return c.set_output(0, in);
    const std::span<std::string> out = c.Allocate<std::string>(0, in.shape());
    c.ParallelFor(std::ssize(out), kFormatCost, [&](int64_t begin, int64_t end) {
      Dispatch<Numbers, Float16s, bool, std::string, Variant>(in.dtype(), [&]<typename T>() {
        for (int64_t i = begin; i < end; ++i) out[i] = Format(in.raw<T>()[i]);
      });
    });
  }

 private:
  static constexpr int64_t kMaxDigits = 1 << 20;

  static std::string_view Conversion(const NodeInfo& node) {
    const bool scientific = node.attr<bool>("scientific");
    const bool shortest = node.attr<bool>("shortest");
    Require(!scientific || !shortest, "scientific and shortest exclude each other");
    const DType dtype = node.inputs[0].dtype;
    if (dtype == DType::kString) return "s";
    if (AnyType<Floats, Float16s, Complexes>([&]<typename T>() { return dtype == kDTypeOf<T>; })) {
      return shortest ? "g" : scientific ? "e" : "f";
    }
    Require(!scientific && !shortest && node.attr<int64_t>("precision") < 0,
            "precision, scientific and shortest do not apply to ", dtype);
    return Name(dtype).starts_with("uint") ? "u" : "d";
  }

  template <typename T>
  std::string Format(const T& value) const {
    if constexpr (std::is_same_v<T, bool>) {
      return value ? "true" : "false";
    } else if constexpr (std::is_same_v<T, Variant>) {
      return Describe(value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      return Print(absl::FormatArg(value));
    } else if constexpr (kIsComplex<T>) {
      return absl::StrCat("(", Format(value.real()), ",", Format(value.imag()), ")");
    } else if constexpr (std::is_integral_v<T>) {
      if (width_ == 0 && fill_.empty()) return absl::StrCat(+value);
      return Print(absl::FormatArg(+value));
    } else {
      return Print(absl::FormatArg(static_cast<double>(value)));
    }
  }

  [[gnu::noinline]] std::string Print(absl::FormatArg value) const {
    const auto width = static_cast<int>(width_);
    const auto precision = static_cast<int>(precision_);
    std::string text;
    Require(absl::FormatUntyped(&text, format_,
                                {absl::FormatArg(width), absl::FormatArg(precision), value}),
            "Cannot apply the format ", pattern_);
    return text;
  }

  const int64_t width_;
  const int64_t precision_;
  const std::string fill_;
  const std::string_view conversion_;
  const std::string pattern_;
  const absl::UntypedFormatSpec format_;
};

// With the usual number of digits if that reads back as the same value, and else with all.
template <typename T>
std::string FormatExactly(T value) {
  if (std::isnan(value)) return "nan";
  std::string text = absl::StrFormat("%.*g", std::numeric_limits<T>::digits10, value);
  if (static_cast<T>(std::strtod(text.c_str(), nullptr)) == value) return text;
  return absl::StrFormat("%.*g", std::numeric_limits<T>::max_digits10, value);
}

// Writes a tensor in nested brackets, as NumPy does.
class TensorPrinter {
 public:
  // Shows `edge` items at both ends of each dimension, or all if that is negative.
  TensorPrinter(const Call& call, const Tensor& tensor, int64_t edge, std::string& text)
      : call_(call), tensor_(tensor), edge_(edge < 0 ? tensor.num_elements() : edge), text_(text) {}

  // `index` counts the subtensors that start at `axis`.
  void Print(int axis, int64_t index) {
    if (axis == tensor_.rank()) return PrintElement(index);
    call_.context().cancellation->ThrowIfCancelled();
    const int64_t size = tensor_.dim(axis);
    text_ += '[';
    for (int64_t i = 0; i < size; ++i) {
      if (i > 0 || edge_ == 0) PrintGap(axis);
      if (i == edge_ && size - edge_ > edge_) {
        text_ += "...";
        i = size - edge_ - 1;
      } else {
        Print(axis + 1, index * size + i);
      }
    }
    text_ += ']';
  }

 private:
  void PrintGap(int axis) {
    const int inner = tensor_.rank() - axis - 1;
    text_.append(inner, '\n').append(inner == 0 ? 1 : axis + 1, ' ');
  }

  void PrintElement(int64_t index) {
    Dispatch<Numbers, Float16s, bool, std::string, Variant>(
        StorageType(tensor_.dtype()), [&]<typename T>() {
          const T& value = tensor_.raw<T>()[index];
          if constexpr (std::is_same_v<T, std::string>) {
            absl::StrAppend(&text_, "\"", absl::Utf8SafeCEscape(value), "\"");
          } else if constexpr (std::is_same_v<T, Variant>) {
            text_ += Describe(value);
          } else if constexpr (kIsComplex<T>) {
            absl::StrAppend(&text_, "(", value.real(), ",", value.imag(), ")");
          } else if constexpr (std::is_integral_v<T>) {
            absl::StrAppend(&text_, +value);
          } else {
            text_ += FormatExactly<Widened<T>>(value);
          }
        });
  }

  const Call& call_;
  const Tensor& tensor_;
  const int64_t edge_;
  std::string& text_;
};

void StringFormat(Call& c) {
  const auto& placeholder = c.attr<std::string>("placeholder");
  std::string_view rest = c.attr<std::string>("template");
  std::string& text = c.output<std::string>(0)[0];
  for (const Tensor& input : c.inputs()) {
    const size_t at = rest.find(placeholder);
    Require(at != std::string_view::npos, "The template has fewer placeholders than inputs");
    text += rest.substr(0, at);
    rest.remove_prefix(at + placeholder.size());
    TensorPrinter(c, input, c.attr<int64_t>("summarize"), text).Print(0, 0);
  }
  Require(placeholder.empty() || rest.find(placeholder) == std::string_view::npos,
          "The template has more placeholders than inputs");
  text += rest;
}

}  // namespace

void DefineFormatOps(OpTable& ops) {
  ops.Define(
         "AsString(input: T) -> (output: string); T: {real, complex, bool, variant, string}; "
         "precision: int = -1; scientific: bool = false; shortest: bool = false; "
         "width: int = -1; fill: string = ''")
      .Shape(kForwarded)
      .CpuClass<AsString>();
  ops.Define(
         "StringFormat(inputs: T) -> (output: string); T: list(type) >= 0; "
         "template: string = '%s'; placeholder: string = '%s'; summarize: int = 3")
      .Shape(kScalars)
      .Cpu(StringFormat);
}

}  // namespace headrace
