#include "client/cpp/shape_rules.h"

#include <algorithm>
#include <cmath>

#include "client/cpp/shape_call.h"

namespace headrace::client {

const StaticValue* ShapeCall::Named(std::string_view name, std::string_view other_name) const {
  for (const ArgDef& arg : signature.inputs) {
    if (arg.name != name && arg.name != other_name) continue;
    return &inputs[FindArg(signature.inputs, attrs, arg.name).begin];
  }
  return nullptr;
}

void ShapeCall::SetAll(const PartialShape& shape) const {
  for (StaticValue& output : outputs) output.shape = shape;
}

void ShapeCall::SetAll(Dims dims) const { SetAll(PartialShape(std::move(dims))); }

bool ShapeCall::channels_first() const {
  return attrs.GetOr<std::string>("data_format", "").starts_with("NC");
}

std::optional<Dims> KnownInts(const StaticValue& value) {
  return value.constant.valid() ? std::optional(value.constant.ToInts()) : std::nullopt;
}

std::optional<int64_t> KnownInt(const StaticValue& value) {
  return value.constant.valid() ? std::optional(value.constant.ToInt()) : std::nullopt;
}

int64_t LengthOf(const StaticValue& vector) { return WithRank(vector.shape, 1)[0]; }

PartialShape ReadAsShape(const StaticValue& vector, bool allow_unknown) {
  const int64_t length = LengthOf(vector);
  const std::optional<Dims> dims = KnownInts(vector);
  if (!dims) return OfRank(length);
  return allow_unknown ? PartialShape(*dims) : Shape(*dims);
}

PartialShape OfRank(int64_t rank) {
  Require(rank <= Shape::kMaxRank, "A rank of ", rank, " is over the limit");
  return rank < 0 ? PartialShape() : PartialShape(Dims(rank, kUnknown));
}

Dims WithRank(const PartialShape& shape, int64_t rank) {
  Require(!shape.has_rank() || shape.rank() == rank, "The shape ", shape, " must have rank ", rank);
  return shape.MergeWith(OfRank(rank)).dims();
}

int64_t MergeSizes(int64_t a, int64_t b) {
  Require(a == b || a == kUnknown || b == kUnknown, "The sizes ", a, " and ", b, " must be equal");
  return std::max(a, b);
}

PartialShape MergeAll(std::span<const StaticValue> values) {
  PartialShape merged;
  for (const StaticValue& value : values) merged = merged.MergeWith(value.shape);
  return merged;
}

int64_t ToAxis(int64_t axis, int64_t rank) {
  Require(-rank <= axis && axis < rank, "Axis ", axis, " is out of range for rank ", rank);
  return axis < 0 ? axis + rank : axis;
}

namespace {

void Forward(const StaticValue& input, StaticValue& output) {
  output.shape = input.shape;
  output.variable_shape = input.variable_shape;
}

const PartialShape& VariableShape(const StaticValue& value) {
  return value.type.dtype == DType::kResource ? value.variable_shape : value.shape;
}

void Scalars(const ShapeCall& c) { c.SetAll(Dims()); }

void ValueAttr(const ShapeCall& c) {
  const Tensor& value = c.attrs.Get<Tensor>("value");
  Require(value.dtype() == c.outputs[0].type.dtype, "The attr 'value' is ", value.dtype(), ", not ",
          c.outputs[0].type.dtype);
  c.outputs[0].constant = value;
  c.SetAll(value.shape());
}

void ShapeAttr(const ShapeCall& c) {
  c.SetAll(c.attrs.Get<PartialShape>("shape"));
  if (!c.inputs.empty()) c.shape(0).MergeWith(c.outputs[0].shape);
}

void EnsureShape(const ShapeCall& c) {
  c.SetAll(c.shape(0).MergeWith(c.attrs.Get<PartialShape>("shape")));
}

void ShapeInput(const ShapeCall& c) { c.SetAll(ReadAsShape(*c.Named("shape", "dims"))); }

void ShapeOfInputs(const ShapeCall& c) {
  for (size_t i = 0; i < c.outputs.size(); ++i) {
    c.outputs[i].shape = PartialShape(Dims{c.shape(i).rank()});
  }
}

void VarHandle(const ShapeCall& c) {
  Scalars(c);
  c.outputs[0].variable_shape = c.attrs.Get<PartialShape>("shape");
}

void ReadVariable(const ShapeCall& c) { c.SetAll(VariableShape(c.inputs[0])); }

void AssignVariable(const ShapeCall& c) {
  if (!c.outputs.empty() && !c.attrs.GetOr("validate_shape", true)) return c.SetAll(c.shape(1));
  c.SetAll(VariableShape(c.inputs[0]).MergeWith(c.shape(1)));
}

void Switch(const ShapeCall& c) {
  WithRank(c.shape(1), 0);
  for (StaticValue& output : c.outputs) Forward(c.inputs[0], output);
}

void Merge(const ShapeCall& c) {
  c.outputs[1].shape = OfRank(0);
  Dims dims = c.shape(0).dims();
  for (const StaticValue& input : c.inputs) {
    if (input.shape.rank() != std::ssize(dims)) return;
    for (size_t i = 0; i < dims.size(); ++i) {
      if (dims[i] != input.shape.dims()[i]) dims[i] = kUnknown;
    }
  }
  c.outputs[0].shape = PartialShape(dims);
}

void Enter(const ShapeCall& c) {
  c.outputs[0].variable_shape = c.inputs[0].variable_shape;
  if (c.attrs.Get<bool>("is_constant")) c.SetAll(c.shape(0));
}

void Same(const ShapeCall& c) {
  for (size_t i = 0; i < std::min(c.inputs.size(), c.outputs.size()); ++i) {
    Forward(c.inputs[i], c.outputs[i]);
  }
}

void AllSame(const ShapeCall& c) { c.SetAll(MergeAll(c.inputs)); }

PartialShape BroadcastPair(const PartialShape& a, const PartialShape& b) {
  if (!a.has_rank() || !b.has_rank()) return {};
  Dims dims = a.dims();
  dims.insert(dims.begin(), std::max(0, b.rank() - a.rank()), 1);
  for (int i = 1; i <= b.rank(); ++i) {
    int64_t& size = dims.end()[-i];
    const int64_t other = b.dims().end()[-i];
    if (size == 1 || (size == kUnknown && other != 1)) size = other;
    Require(other == size || other == 1 || other == kUnknown, "The shapes ", a, " and ", b,
            " do not broadcast");
  }
  return PartialShape(dims);
}

void Broadcast(const ShapeCall& c) {
  if (!c.attrs.GetOr("incompatible_shape_error", true)) return;
  PartialShape shape = OfRank(0);
  for (const StaticValue& input : c.inputs) shape = BroadcastPair(shape, input.shape);
  c.SetAll(shape);
}

void SelectRows(const ShapeCall& c) {
  c.SetAll(MergeAll(c.inputs.subspan(c.shape(0).rank() > 1 ? 0 : 1)));
}

void BiasAdd(const ShapeCall& c) {
  const int64_t channels = LengthOf(c.inputs[1]);
  if (!c.shape(0).has_rank()) return;
  Dims dims = c.shape(0).dims();
  Require(dims.size() >= 2, "The shape ", c.shape(0), " must have rank 2 or more");
  int64_t& size = c.channels_first() ? dims[1] : dims.back();
  size = MergeSizes(size, channels);
  c.SetAll(dims);
}

void Product(const ShapeCall& c, Dims a, Dims b, bool transpose_a, bool transpose_b) {
  Require(a.size() >= 2 && b.size() >= 2, "Both inputs must have rank 2 or more");
  if (transpose_a) std::swap(a.end()[-1], a.end()[-2]);
  if (transpose_b) std::swap(b.end()[-1], b.end()[-2]);
  const int64_t left = a.back(), right = b.end()[-2];
  Require(left == right || left == kUnknown || right == kUnknown, "The inner sizes of ", c.shape(0),
          " and ", c.shape(1), " differ");
  a.back() = b.end()[-2] = 1;
  c.SetAll(BroadcastPair(PartialShape(a), PartialShape(b)));
}

void MatrixProduct(const ShapeCall& c) {
  Product(c, WithRank(c.shape(0), 2), WithRank(c.shape(1), 2), c.attrs.Get<bool>("transpose_a"),
          c.attrs.Get<bool>("transpose_b"));
}

void BatchProduct(const ShapeCall& c) {
  if (!c.shape(0).has_rank() || !c.shape(1).has_rank()) return;
  Product(c, c.shape(0).dims(), c.shape(1).dims(), c.attrs.Get<bool>("adj_x"),
          c.attrs.Get<bool>("adj_y"));
}

void Reduce(const ShapeCall& c) {
  constexpr int64_t kRemoved = -2;
  Require(c.shape(1).rank() <= 1, "The axes must be a scalar or a vector");
  const bool keep_dims = c.attrs.GetOr("keep_dims", false);
  const std::optional<Dims> axes = KnownInts(c.inputs[1]);
  if (!axes || !c.shape(0).has_rank()) return c.SetAll(OfRank(keep_dims ? c.shape(0).rank() : -1));
  Dims dims = c.shape(0).dims();
  for (const int64_t axis : *axes) dims[ToAxis(axis, std::ssize(dims))] = keep_dims ? 1 : kRemoved;
  std::erase(dims, kRemoved);
  c.SetAll(dims);
}

void ArgReduce(const ShapeCall& c) {
  if (KnownInt(c.inputs[1])) return Reduce(c);
  c.SetAll(OfRank(c.shape(0).rank() - 1));
}

void TopK(const ShapeCall& c) {
  const std::optional<int64_t> k =
      c.inputs.size() > 1 ? KnownInt(c.inputs[1]) : c.attrs.Get<int64_t>("k");
  Require(k.value_or(0) >= 0, "k must not be negative");
  if (!c.shape(0).has_rank()) return;
  Dims dims = c.shape(0).dims();
  Require(!dims.empty(), "The input must not be a scalar");
  Require(dims.back() == kUnknown || k.value_or(0) <= dims.back(), "k is ", k.value_or(0),
          ", but the last size is only ", dims.back());
  dims.back() = k.value_or(kUnknown);
  c.SetAll(dims);
}

void Range(const ShapeCall& c) {
  c.SetAll(OfRank(1));
  const DType dtype = c.outputs[0].type.dtype;
  const auto is_known = [](const StaticValue& input) { return input.constant.valid(); };
  if (!std::ranges::all_of(c.inputs, is_known)) return;
  AnyType<Floats, Indices>([&]<typename T>() {
    if (dtype != kDTypeOf<T>) return false;
    using Number = std::conditional_t<std::is_integral_v<T>, long double, T>;
    const auto value = [&](int input) -> Number { return c.inputs[input].constant.scalar<T>(); };
    Require(value(2) != 0, "delta must not be 0");
    const Number count = (value(1) - value(0)) / value(2);
    Require(count >= 0 && count < 0x1p62, "delta does not lead from start to limit");
    c.SetAll(Dims{static_cast<int64_t>(std::ceil(count))});
    return true;
  });
}

void SetLosses(const ShapeCall& c, const Dims& logits) {
  c.outputs[0].shape = PartialShape(Dims{logits[0]});
  c.outputs[1].shape = PartialShape(logits);
}

void CrossEntropy(const ShapeCall& c) {
  SetLosses(c, WithRank(BroadcastPair(c.shape(0), c.shape(1)), 2));
}

void SparseCrossEntropy(const ShapeCall& c) {
  Dims logits = WithRank(c.shape(0), 2);
  logits[0] = MergeSizes(logits[0], LengthOf(c.inputs[1]));
  SetLosses(c, logits);
}

// How many times `window` fits along each axis of `input`.
Dims Windows(const ShapeCall& c, Dims input, const Dims& window) {
  const size_t rank = input.size();
  const std::string& padding = c.attrs.Get<std::string>("padding");
  const auto strides = c.attrs.Get<Dims>("strides");
  const Dims dilations = c.attrs.GetOr("dilations", Dims(rank, 1));
  const Dims pads = padding == "EXPLICIT" ? c.attrs.Get<Dims>("explicit_paddings") : Dims(2 * rank);
  Require(strides.size() == rank && dilations.size() == rank && pads.size() == 2 * rank,
          "strides, dilations and explicit_paddings must cover all ", rank, " axes");
  for (size_t i = 0; i < rank; ++i) {
    Require(strides[i] >= 1 && dilations[i] >= 1 && window[i] != 0,
            "Strides, dilations and windows must be at least 1");
    if (input[i] == kUnknown || (padding != "SAME" && window[i] == kUnknown)) {
      input[i] = kUnknown;
    } else if (padding == "SAME") {
      input[i] = input[i] / strides[i] + (input[i] % strides[i] != 0);
    } else if (input[i] != 0 || window[i] != 1) {
      const int64_t slack =
          input[i] + pads[2 * i] + pads[2 * i + 1] - (window[i] - 1) * dilations[i] - 1;
      Require(slack >= 0, "A window of ", window[i], " does not fit in a size of ", input[i]);
      input[i] = slack / strides[i] + 1;
    }
  }
  return input;
}

void Conv2D(const ShapeCall& c) {
  const Dims input = WithRank(c.shape(0), 4), filter = WithRank(c.shape(1), 4);
  const int channel = c.channels_first() ? 1 : 3;
  Require(input[channel] == kUnknown || filter[2] <= 0 || input[channel] % filter[2] == 0,
          "The input's ", input[channel], " channels are not a multiple of the filter's ",
          filter[2]);
  Dims window = {1, filter[0], filter[1]};
  window.insert(window.begin() + channel, 1);
  Dims dims = Windows(c, input, window);
  dims[channel] = filter[3];
  c.SetAll(dims);
}

void Pool(const ShapeCall& c) {
  if (c.attrs.GetOr<std::string>("data_format", "") == "NCHW_VECT_C") return;
  const auto window = c.attrs.Get<Dims>("ksize");
  for (const int64_t size : window) Require(size >= 1, "Windows must be at least 1");
  c.SetAll(Windows(c, WithRank(c.shape(0), std::ssize(window)), window));
}

constexpr std::pair<std::string_view, ShapeFunction> kRules[] = {
    {"scalar", Scalars},
    {"value_attr", ValueAttr},
    {"shape_attr", ShapeAttr},
    {"ensure_shape", EnsureShape},
    {"shape_input", ShapeInput},
    {"shape_of", ShapeOfInputs},
    {"var_handle", VarHandle},
    {"read_variable", ReadVariable},
    {"assign", AssignVariable},
    {"switch", Switch},
    {"merge", Merge},
    {"enter", Enter},
    {"same", Same},
    {"all_same", AllSame},
    {"broadcast", Broadcast},
    {"select", SelectRows},
    {"bias_add", BiasAdd},
    {"matmul", MatrixProduct},
    {"batch_matmul", BatchProduct},
    {"reduce", Reduce},
    {"arg_reduce", ArgReduce},
    {"top_k", TopK},
    {"range", Range},
    {"cross_entropy", CrossEntropy},
    {"sparse_cross_entropy", SparseCrossEntropy},
    {"conv2d", Conv2D},
    {"pool", Pool},
};

}  // namespace

void ApplyShapeRule(const OpEntry& op, const Attrs& attrs, std::span<const StaticValue> inputs,
                    std::span<StaticValue> outputs) {
  ShapeFunction rule = FindArrayRule(op.shape_rule);
  for (const auto& [name, function] : kRules) {
    if (name == op.shape_rule) rule = function;
  }
  if (rule != nullptr) rule({op.signature, attrs, inputs, outputs});
}

}  // namespace headrace::client
