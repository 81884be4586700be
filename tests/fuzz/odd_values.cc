#include "tests/fuzz/odd_values.h"

#include <cmath>
#include <limits>

#include "kernels/core/dispatch.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/tensor.pb.h"
#include "tests/fuzz/proto_mutator.h"

namespace headrace {
namespace {

constexpr int64_t kMaxElements = 2000;

using Number = long double;  // Holds every int64_t and every double.

constexpr std::string_view kWords[] = {
    // Names of files, resources and features.
    "", "a", "a", "b", "lines", "a/b", "*",
    // Text, numbers and patterns.
    "1,2", "-1", "3.5", " ", ",", "%", "{}", "a b  c", "\xe2\x82\xac", "\xff\xf0", "(a*)*", "\\1",
    // Values that attrs and inputs look for.
    "UTF-8", "utf-8", "UTF8_CHAR", "BYTE", "GZIP", "ZLIB", "NHWC", "NCHW", "farmhash64", "a-b",
    "union", "2 2 0,1:-", "ab,bc->ac", "...a,a...->...", "aa->a", "ROW_SPLITS", "VALUE_ROWIDS",
    "FIRST_DIM_SIZE", "NEAREST", "BILINEAR", "REFLECT", "WRAP", "lanczos3", "box", "rgb"};
constexpr std::string_view kFunctions[] = {"a", "a", "l", "t", "f", "0", "2", "d", "d", "aa", "e"};

Number Get(const Tensor& tensor, int64_t i) {
  Number number = 0;
  if (!IsPlain(tensor.dtype())) return number;
  Dispatch<Numbers, Float16s, bool>(StorageType(tensor.dtype()), [&]<typename T>() {
    if constexpr (kIsComplex<T>) {
      number = tensor.raw<T>()[i].real();
    } else {
      number = static_cast<Widened<T>>(tensor.raw<T>()[i]);
    }
  });
  return number;
}

void Set(Tensor& tensor, int64_t i, Number number) {
  if (!IsPlain(tensor.dtype())) return;
  Dispatch<Numbers, Float16s, bool>(StorageType(tensor.dtype()), [&]<typename T>() {
    if constexpr (std::is_integral_v<T>) {
      tensor.mutable_raw<T>()[i] = static_cast<T>(std::llrint(number));
    } else {
      tensor.mutable_raw<T>()[i] = static_cast<T>(static_cast<float>(number));
    }
  });
}

Number OddReal(Number usual, Dice& dice) {
  constexpr Number kInfinity = std::numeric_limits<Number>::infinity();
  if (dice.OneIn(3)) return dice.OddInt(std::llrint(usual));
  return dice.Pick<Number>({NAN, kInfinity, 3e38, 1e-37, 1e-9, 0.5, 0.9999999, 1.0000001, 0}) *
         dice.Pick({1, 1, -1});
}

bool IsReal(DType dtype) {
  return AnyType<Floats, Float16s, Complexes>([&]<typename T>() { return dtype == kDTypeOf<T>; });
}

DType AnyDType(Dice& dice) { return static_cast<DType>(1 + dice.Below(kNumDTypes - 1)); }

std::string OddText(std::string usual, Dice& dice) {
  if (dice.OneIn(usual.size() > 16 ? 16 : 2)) return std::string(dice.Pick(kWords));
  MutateBytes(usual);
  return usual;
}

std::vector<int64_t> OddDims(std::vector<int64_t> dims, Dice& dice) {
  const auto position = [&](int extra) { return dims.begin() + dice.Below(dims.size() + extra); };
  if (dims.empty() || dice.OneIn(5)) {
    dims.insert(position(1), dice.OneIn(8) ? 6 : 1, dice.Pick({0, 1, 1, 2}));
  } else if (dice.OneIn(4)) {
    dims.erase(position(0));
  } else {
    const auto size = position(0);
    *size = dice.OneIn(8) ? dice.Pick({17, 65}) : dice.OddInt(*size);
    if (*size < 0) *size = ~*size;
    if (*size > kMaxElements) *position(0) = 0;
  }
  return dims;
}

Shape LikelyShape(DType dtype, std::string_view name, const Theme& theme, Dice& dice) {
  const auto has = [&](auto... words) { return (... || (name.find(words) != name.npos)); };
  const int64_t rank = theme.shape.rank(), rows = rank > 0 ? theme.shape.dim(0) : 1;
  if (!IsPlain(dtype) && dtype != DType::kString) return {};
  if (!dice.OneIn(6)) {
    if (has("shape", "sizes", "begin", "end", "strides", "perm", "multiples")) return {rank};
    if (has("paddings", "crops")) return {rank, 2};
    if (has("indices") && dice.OneIn(2)) return {rows, rank};
    if (has("indices", "ids", "splits", "values") && !dice.OneIn(3)) return {rows};
    if (has("image") && !has("size") && rank > 2) {
      Shape images = theme.shape;
      images.set_dim(-1, 3);
      return images;
    }
    if (has("seed") && dice.OneIn(2)) return {2};
    if (has("axis", "dim", "num", "size", "count", "index", "seed", "lr", "l1", "l2", "beta", "rho",
            "epsilon", "momentum", "decay", "threshold", "name", "type", "step", "drop", "factor",
            "delta", "rate", "min", "max", "header", "delim", "na_", "pattern", "tag")) {
      return {};
    }
    if (dtype == theme.dtype || IsReal(dtype)) return theme.shape;
  }
  return dice.Pick<Shape>({{}, {}, {}, {rows}, {rank}, {1}, {2}, {rows, rank}, theme.shape});
}

AttrValue LikelyItem(const AttrDef& def, const Theme& theme, Dice& dice) {
  if (def.kind == "type" && !dice.OneIn(8) && !def.name.starts_with("Tind")) {
    const auto is_theme = [&](const AttrValue& v) { return *v.TryAs<DType>() == theme.dtype; };
    if (def.allowed.empty() || std::ranges::any_of(def.allowed, is_theme)) return theme.dtype;
  }
  if (!def.allowed.empty()) return dice.Pick(def.allowed);
  if (def.kind == "type") return AnyDType(dice);
  if (def.kind == "bool") return dice.OneIn(2);
  if (def.kind == "float") return dice.Pick({0.5F, 1.0F, 1.0F, 1.5F});
  if (def.kind == "string") return std::string(dice.Pick(kWords));
  if (def.kind == "func") return FuncRef{std::string(dice.Pick(kFunctions)), {}};
  if (def.kind == "tensor") return LikelyTensor(theme.dtype, "", theme, dice);
  if (def.kind == "shape") {
    return dice.OneIn(def.name == "output_shapes" ? 8 : 2) ? theme.shape : PartialShape();
  }
  if (def.is_list) return dice.OneIn(8) ? 2 : 1;
  return std::max(def.minimum.value_or(0), dice.OneIn(4) ? dice.Below(4) : theme.count);
}

AttrValue OddItem(const AttrDef& def, const AttrValue& usual, Dice& dice) {
  if (!def.allowed.empty()) return dice.Pick(def.allowed);
  if (const auto* number = usual.TryAs<int64_t>()) return dice.OddInt(*number);
  if (const auto* real = usual.TryAs<float>()) return static_cast<float>(OddReal(*real, dice));
  if (const auto* truth = usual.TryAs<bool>()) return !*truth;
  if (const auto* text = usual.TryAs<std::string>()) return OddText(*text, dice);
  if (const auto* shape = usual.TryAs<PartialShape>(); shape != nullptr && !dice.OneIn(4)) {
    std::vector<int64_t> dims = OddDims(shape->dims(), dice);
    if (!dims.empty() && dice.OneIn(2)) dice.Pick(dims) = dice.Pick<int64_t>({-1, -1, 1L << 40});
    return PartialShape(std::move(dims));
  }
  return def.kind == "type" ? AnyDType(dice) : LikelyItem(def, Theme(dice), dice);
}

}  // namespace

Theme::Theme(Dice& dice)
    : dtype(dice.Pick({DType::kFloat, DType::kFloat, DType::kInt64, DType::kInt64, DType::kString,
                       DType::kInt32, DType::kDouble})),
      count(dice.Pick({1, 1, 1, 2})) {
  const int64_t side = 1 + dice.Below(4);
  for (int rank = dice.Pick({0, 1, 1, 2, 2, 3, 4, 4, 5}); rank > 0; --rank) {
    shape.Append(dice.OneIn(4) ? 1 + dice.Below(4) : side);
  }
}

Tensor LikelyTensor(DType dtype, std::string_view name, const Theme& theme, Dice& dice) {
  Tensor tensor(dtype, LikelyShape(dtype, name, theme, dice));
  const bool is_shape = tensor.shape() == Shape{theme.shape.rank()} &&
                        (name.ends_with("shape") || name.ends_with("sizes"));
  const int64_t first = dice.Below(3), step = dice.Below(2);
  for (int64_t i = 0; i < tensor.num_elements(); ++i) {
    if (dtype == DType::kString) tensor.mutable_raw<std::string>()[i] = dice.Pick(kWords);
    const Number number = IsReal(dtype) ? dice.Below(9) / 4.0 : (first + i * step) % 4;
    Set(tensor, i, is_shape ? theme.shape.dim(i) : number);
  }
  return tensor;
}

AttrValue LikelyAttr(const AttrDef& def, const Theme& theme, Dice& dice) {
  if (!def.is_list) return LikelyItem(def, theme, dice);
  int64_t length = def.kind == "int" ? theme.shape.rank() : theme.count;
  if (def.name == "Targuments" || dice.OneIn(16)) length = 0;
  AttrValue::List items(std::max(length, def.minimum.value_or(0)));
  for (AttrValue& item : items) item = LikelyItem(def, theme, dice);
  return items;
}

Tensor OddTensor(const Tensor& usual, Dice& dice) {
  if (StorageType(usual.dtype()) == DType::kVariant) {
    pb::TensorProto proto;
    EncodeTensor(usual, proto);
    MutateField(proto, dice);
    return DecodeTensor(proto);
  }
  if (usual.num_elements() == 0 || dice.OneIn(3)) {
    return Refilled(usual, usual.dtype(), Shape(OddDims(usual.shape().ToVector(), dice)));
  }
  Tensor odd = usual.DeepCopy();
  const int64_t at = dice.Below(odd.num_elements());
  if (odd.dtype() == DType::kString) {
    odd.mutable_raw<std::string>()[at] = OddText(usual.raw<std::string>()[at], dice);
    return odd;
  }
  const Number number = IsReal(odd.dtype()) ? OddReal(Get(usual, at), dice)
                                            : dice.OddInt(std::llrint(Get(usual, at)));
  const int64_t end = dice.OneIn(4) ? odd.num_elements() : at + 1;
  for (int64_t i = dice.OneIn(6) ? 0 : at; i < end; ++i) Set(odd, i, number);
  return odd;
}

AttrValue OddAttr(const AttrDef& def, const AttrValue& usual, Dice& dice) {
  const auto* list = usual.TryAs<AttrValue::List>();
  if (list == nullptr) return OddItem(def, usual, dice);
  AttrValue::List items = *list;
  if (items.empty() || dice.OneIn(8)) {
    items.push_back(LikelyItem(def, Theme(dice), dice));
  } else if (dice.OneIn(8)) {
    items.pop_back();
  } else {
    AttrValue& item = dice.Pick(items);
    item = OddItem(def, item, dice);
  }
  return items;
}

Tensor Refilled(const Tensor& from, DType dtype, const Shape& shape) {
  Require(shape.num_elements() <= kMaxElements, "The tensor would be large");
  Tensor to = Tensor::Zeros(dtype, shape);
  for (int64_t i = 0; i < to.num_elements() && from.num_elements() > 0; ++i) {
    if (dtype == from.dtype()) {
      CopyElements(from, i % from.num_elements(), to, i, 1);
    } else {
      Set(to, i, Get(from, i % from.num_elements()));
    }
  }
  return to;
}

}  // namespace headrace
