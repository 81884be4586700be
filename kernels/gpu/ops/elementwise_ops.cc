// Element-wise ops. kernels/math says what each does with zeros and NaN.
#include <cmath>
#include <vector>

#include "kernels/gpu/ops/table.h"
#include "kernels/math/broadcast.h"
#include "kernels/math/vector_loops.h"

namespace headrace::gpu {
namespace {

using enum Operation;
using X = const Expr&;

// An op with one input gets it twice.
using Formula = Expr (*)(X x, X y);
using Formulas = std::map<std::string_view, Formula>;

template <Operation kOperation>
Expr Plain(X x, X y) {
  return {kOperation, x, y};
}

// `value`, but a zero stays zero whatever that is.
Expr UnlessZero(X zero, X value) { return Select(Equal(zero, 0), zero, value); }

constexpr auto kSelu = static_cast<float>(kSeluScale);
constexpr auto kSeluAlpha = static_cast<float>(kSeluScaleTimesAlpha);

const Formulas& ForAllNumbers() {
  static const auto* const formulas = new Formulas{
      {"Add", Plain<kAdd>},
      {"AddV2", Plain<kAdd>},
      {"Sub", Plain<kSubtract>},
      {"Mul", Plain<kMultiply>},
      {"Maximum", Plain<kMaximum>},
      {"Minimum", Plain<kMinimum>},
      {"Less", Plain<kLess>},
      {"LessEqual", Plain<kLessOrEqual>},
      {"Greater", [](X x, X y) { return Less(y, x); }},
      {"GreaterEqual", [](X x, X y) { return AtMost(y, x); }},
      {"LogicalAnd", Plain<kMinimum>},
      {"LogicalOr", Plain<kMaximum>},
      {"LogicalNot", [](X x, X) { return Equal(x, 0); }},
  };
  return *formulas;
}

const Formulas& ForFloats() {
  static const auto* const formulas = new Formulas{
      {"RealDiv", Plain<kDivide>},
      {"Div", Plain<kDivide>},
      {"Pow", Plain<kPower>},
      {"Neg", Plain<kNegate>},
      {"Abs", Plain<kAbsolute>},
      {"Floor", Plain<kFloor>},
      {"Ceil", Plain<kCeiling>},
      {"Round", Plain<kRound>},
      {"Rint", Plain<kRound>},
      {"Sqrt", Plain<kSqrt>},
      {"Rsqrt", Plain<kRsqrt>},
      {"Exp", Plain<kExp>},
      {"Expm1", Plain<kExpm1>},
      {"Log", Plain<kLog>},
      {"Log1p", Plain<kLog1p>},
      {"Sin", Plain<kSin>},
      {"Cos", Plain<kCos>},
      {"Tanh", Plain<kTanh>},
      {"Sigmoid", Plain<kSigmoid>},
      {"Erf", Plain<kErf>},
      {"Erfc", Plain<kErfc>},
      {"Sign", [](X x, X) { return Sign(x); }},
      {"Square", [](X x, X) { return Square(x); }},
      {"Reciprocal", [](X x, X) { return 1 / x; }},
      {"SquaredDifference", [](X x, X y) { return Square(x - y); }},
      {"DivNoNan", [](X x, X y) { return UnlessZero(y, x / y); }},
      {"MulNoNan", [](X x, X y) { return UnlessZero(y, x * y); }},
      {"Xdivy", [](X x, X y) { return UnlessZero(x, x / y); }},
      {"Xlogy", [](X x, X y) { return UnlessZero(x, x * Expr(kLog, y)); }},
      {"IsNan", [](X x, X) { return 1 - Equal(x, x); }},
      {"IsInf", [](X x, X) { return Equal(Abs(x), INFINITY); }},
      {"IsFinite", [](X x, X) { return Less(Abs(x), INFINITY); }},
      {"Relu", [](X x, X) { return Relu(x); }},
      {"Relu6", [](X x, X) { return Relu6(x); }},
      {"Elu", [](X x, X) { return Select(Less(x, 0), {kExpm1, x}, x); }},
      {"Selu", [](X x, X) { return Select(Less(x, 0), kSeluAlpha * Expr(kExpm1, x), kSelu * x); }},
      {"Softplus", [](X x, X) { return Relu(x) + Expr(kLog1p, Exp(-Abs(x))); }},
      {"Softsign", [](X x, X) { return x / (1 + Abs(x)); }},
      {"ReluGrad", [](X dy, X x) { return dy * Less(0, x); }},
      {"Relu6Grad", [](X dy, X x) { return dy * (Less(0, x) * Less(x, 6)); }},
      {"EluGrad", [](X dy, X y) { return Select(Less(y, 0), dy * (y + 1), dy); }},
      {"SeluGrad", [](X dy, X y) { return dy * Select(Less(y, 0), y + kSeluAlpha, kSelu); }},
      {"SoftplusGrad", [](X dy, X x) { return dy * Expr(kSigmoid, x); }},
      {"SoftsignGrad", [](X dy, X x) { return dy / Square(1 + Abs(x)); }},
      {"SigmoidGrad", [](X y, X dy) { return dy * y * (1 - y); }},
      {"TanhGrad", [](X y, X dy) { return dy * (1 - y * y); }},
      {"SqrtGrad", [](X y, X dy) { return UnlessZero(dy, 0.5F * dy / y); }},
      {"RsqrtGrad", [](X y, X dy) { return UnlessZero(dy, -0.5F * (dy * y) * (y * y)); }},
      {"ReciprocalGrad", [](X y, X dy) { return UnlessZero(dy, -(y * y) * dy); }},
  };
  return *formulas;
}

void Output(Call& c, X value) { Evaluate(GpuDevice::Of(c), value, c.output(0)); }

GpuOp& AddFormula(GpuOps& ops, std::string_view name, Formula formula) {
  return ops.Add(std::string(name), [formula](Call& c) {
    const Expr x = c.input(0);
    Output(c, formula(x, c.num_inputs() > 1 ? c.input(1) : x));
  });
}

// Runs the parts of kernels/fused/fused.h in as few commands as they fit in.
class FusedKernel final : public Kernel {
 public:
  explicit FusedKernel(const NodeInfo& node)
      : operands_(node.attr<std::vector<int64_t>>("operands")) {
    for (const std::string& op : node.attr<std::vector<std::string>>("ops")) {
      formulas_.push_back((ForFloats().contains(op) ? ForFloats() : ForAllNumbers()).at(op));
    }
    Require(operands_.size() == 2 * formulas_.size(), "There must be two operands for each op");
    for (size_t i = 0; i < operands_.size(); ++i) {
      Require(operands_[i] >= 0 && std::cmp_less(operands_[i], node.inputs.size() + i / 2),
              "An operand must be an input or an earlier part");
    }
  }

  void Compute(Call& c) override {
    GpuDevice& device = GpuDevice::Of(c);
    std::vector<Value> values;
    values.reserve(c.num_inputs() + formulas_.size());
    for (const Tensor& input : c.inputs()) values.push_back({input, input.shape()});
    for (size_t i = 0; i < formulas_.size(); ++i) {
      Value &x = values[operands_[2 * i]], &y = values[operands_[2 * i + 1]];
      Value part = {formulas_[i](x.formula, y.formula), ShapeOfPart(i, x.shape, y.shape)};
      for (Value* operand : {&x, &y}) {
        if (part.formula.fits()) break;
        operand->formula = Evaluate(device, operand->formula, DType::kFloat, operand->shape);
        part.formula = formulas_[i](x.formula, y.formula);
      }
      values.push_back(std::move(part));
    }
    Evaluate(device, values.back().formula, c.Allocate(0, values.back().shape));
  }

 private:
  struct Value {
    Expr formula;
    Shape shape;
  };

  static Shape ShapeOfPart(size_t part, const Shape& x, const Shape& y) {
    if (x == y) return x;
    Shape shape;
    absl::Status status = Catch([&] { shape = BroadcastShapes(x, y); });
    if (status.ok()) return shape;
    status.SetPayload("headrace/part", absl::Cord(absl::StrCat(part)));  // For BlameNode.
    Throw(std::move(status));
  }

  const std::vector<int64_t> operands_;
  std::vector<Formula> formulas_;
};

// Tensors whose shapes clash, where that is allowed, are unequal as a whole.
Expr AreEqual(Call& c) {
  const bool clash = c.output(0).rank() == 0 && c.input(0).rank() != 0;
  return clash ? Expr(0) : Equal(c.input(0), c.input(1));
}

// `vector` as it lines up with dimension `axis` of a tensor of that rank.
Tensor Along(const Tensor& vector, int axis, int rank) {
  Shape shape = vector.shape();
  while (shape.rank() < rank - axis) shape.Append(1);
  return vector.Reshaped(std::move(shape));
}

void BiasAdd(Call& c) {
  const int rank = c.input(0).rank();
  const bool channels_first = c.node().attrs.GetOr<std::string>("data_format", "") == "NCHW";
  Output(c, Expr(c.input(0)) + Along(c.input(1), channels_first ? 1 : rank - 1, rank));
}

void AddAll(Call& c) {
  if (c.num_inputs() == 1) return c.set_output(0, c.TakeInput(0));
  const Shape& shape = c.input(0).shape();
  for (const Tensor& term : c.inputs()) {
    Require(term.shape() == shape, "The terms of a sum must have one shape, but these have ", shape,
            " and ", term.shape());
  }
  c.AllocateReusing(0, shape, {0, 1});
  Expr sum = c.input(0);
  for (const Tensor& term : c.inputs().subspan(1)) {
    if (!(sum + term).fits()) sum = Evaluate(GpuDevice::Of(c), sum, DType::kFloat, shape);
    sum = sum + term;
  }
  Output(c, sum);
}

void SelectRows(Call& c) {
  const Shape &condition = c.input(0).shape(), &shape = c.input(1).shape();
  Require(shape == c.input(2).shape(), "t and e must have the same shape, but they have ", shape,
          " and ", c.input(2).shape());
  Require(condition.rank() == 0 || condition == shape ||
              (condition.rank() == 1 && shape.rank() > 1 && condition.dim(0) == shape.dim(0)),
          "The condition's shape ", condition, " is neither that of the values, ", shape,
          ", nor their first dimension");
  c.AllocateReusing(0, shape, {1, 2});
  Output(c, Select(Along(c.input(0), 0, shape.rank()), c.input(1), c.input(2)));
}

void SelectBroadcast(Call& c) {
  const Shape values = BroadcastShapes(c.input(1).shape(), c.input(2).shape());
  c.AllocateReusing(0, BroadcastShapes(c.input(0).shape(), values), {1, 2});
  Output(c, Select(c.input(0), c.input(1), c.input(2)));
}

void Cast(Call& c) {
  if (c.input(0).dtype() == c.output_type(0)) return c.set_output(0, c.TakeInput(0));
  c.Allocate(0, c.input(0).shape());
  Output(c, c.input(0));
}

}  // namespace

void AddElementwiseOps(GpuOps& ops) {
  for (const auto& [name, formula] : ForAllNumbers()) AddFormula(ops, name, formula).Integers();
  for (const auto& [name, formula] : ForFloats()) AddFormula(ops, name, formula);
  ops.AddClass<FusedKernel>("_HeadraceElementwise");
  ops.Add("Equal", [](Call& c) { Output(c, AreEqual(c)); }).Integers();
  ops.Add("NotEqual", [](Call& c) { Output(c, 1 - AreEqual(c)); }).Integers();
  ops.Add("LeakyRelu", [](Call& c) { Output(c, LeakyRelu(c.input(0), c.attr<float>("alpha"))); });
  ops.Add("LeakyReluGrad", [](Call& c) {
    Output(c, c.input(0) * Select(Less(0, c.input(1)), 1, c.attr<float>("alpha")));
  });
  ops.Add("ClipByValue", [](Call& c) { Output(c, Max(Min(c.input(0), c.input(2)), c.input(1))); });
  ops.Add("BiasAdd", BiasAdd);
  ops.Add("AddN", AddAll).Lists();
  ops.Add("Select", SelectRows).Integers();
  ops.Add("SelectV2", SelectBroadcast).Integers();
  ops.Add("Cast", Cast).OnlyIf([](const NodeInfo& node) { return !node.attr<bool>("Truncate"); });
}

}  // namespace headrace::gpu
