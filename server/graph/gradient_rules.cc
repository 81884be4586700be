#include "server/graph/gradient_rules.h"

#include <map>

#include "kernels/core/op_table.h"

namespace headrace {

Expr Expr::Constant(Tensor value) const {
  return {*site_, {site_->builder.EmitConstant(site_->site.Inner("constant"), std::move(value))}};
}

Expr Op(std::string_view op, const std::vector<Expr>& inputs, Attrs attrs) {
  GradientSite& at = *inputs[0].site_;
  const std::vector<ArgDef>& args = at.builder.ops().Get(op).signature.inputs;
  size_t position = 0;
  for (const ArgDef& arg : args) {  // At most one of them is a list.
    const size_t size = arg.number_attr.empty() ? 1 : inputs.size() - args.size() + 1;
    if (!arg.number_attr.empty()) attrs.Set(arg.number_attr, static_cast<int64_t>(size));
    if (!arg.type_attr.empty()) attrs.Set(arg.type_attr, inputs[position].dtype());
    position += size;
  }
  std::vector<Endpoint> endpoints(inputs.size());
  std::ranges::transform(inputs, endpoints.begin(), &Expr::endpoint);
  const int node = at.builder.Emit(at.site.Inner(op), op, endpoints, {}, std::move(attrs));
  const std::vector<EdgeType>& wanted = at.builder.graph()[node].info->inputs;
  Require(std::ranges::equal(inputs, wanted, {}, &Expr::dtype, &EdgeType::dtype),
          "The gradient needs ", op, " on dtypes that it does not take");
  return {at, {node}};
}

namespace {

using Exprs = std::vector<Expr>;
using F = const Forward&;
using Rules = std::map<std::string_view, GradientRule>;

Expr operator+(Expr a, Expr b) { return Op("AddV2", {a, b}); }
Expr operator-(Expr a, Expr b) { return Op("Sub", {a, b}); }
Expr operator*(Expr a, Expr b) { return Op("Mul", {a, b}); }
Expr operator/(Expr a, Expr b) { return Op("Div", {a, b}); }
Expr operator-(Expr a) { return Op("Neg", {a}); }

Expr Cast(Expr x, DType dtype) {
  return x.dtype() == dtype ? x : Op("Cast", {x}, {{"DstT", dtype}});
}
Expr Number(Expr like, double value) {
  return Cast(like.Constant(Tensor::Scalar(value)), like.dtype());
}
Expr Int(Expr near, int32_t value) { return near.Constant(Tensor::Scalar(value)); }
Expr Ints(Expr near, const std::vector<int32_t>& values) {
  return near.Constant(Tensor::Vector(values));
}
Expr One(Expr like) { return Number(like, 1); }
Expr ShapeOf(Expr x) { return Op("Shape", {x}); }
Expr Square(Expr x) { return Op("Square", {x}); }
Expr Zeros(Expr like) { return Op("ZerosLike", {like}); }
Expr Conj(Expr x) {
  return x.dtype() == DType::kComplex64 || x.dtype() == DType::kComplex128 ? Op("Conj", {x}) : x;
}

// Sums gradients of the result's shape down to the shapes of two operands that were broadcast.
Exprs Unbroadcast(Expr a, Expr b, Expr shape_a, Expr shape_b) {
  const Expr axes = Op("BroadcastGradientArgs", {shape_a, shape_b});
  return {Op("Reshape", {Op("Sum", {a, axes}), shape_a}),
          Op("Reshape", {Op("Sum", {b, axes.output(1)}), shape_b})};
}
Exprs Unbroadcast(F f, Expr a, Expr b) {
  return Unbroadcast(a, b, ShapeOf(f.x[0]), ShapeOf(f.x[1]));
}

// The forward node's attrs, but for those that inputs decide.
Attrs SameAttrs(F f) {
  Attrs attrs;
  for (const auto& [name, value] : f.node.attrs.entries()) {
    if (!name.starts_with('_') && value.kind() != "type") attrs.Set(name, value);
  }
  return attrs;
}

void AddUnaryRules(Rules& rules) {
  // Each gives dy/dx from x and y.
  const std::pair<std::string_view, Expr (*)(Expr, Expr)> slopes[] = {
      {"Abs", [](Expr x, Expr) { return Op("Sign", {x}); }},
      {"Neg", [](Expr x, Expr) { return Number(x, -1); }},
      {"Inv", [](Expr, Expr y) { return -Square(y); }},
      {"Reciprocal", [](Expr, Expr y) { return -Square(y); }},
      {"Square", [](Expr x, Expr) { return x + x; }},
      {"Sqrt", [](Expr, Expr y) { return Number(y, 0.5) / y; }},
      {"Rsqrt", [](Expr x, Expr y) { return Number(y, -0.5) * y / x; }},
      {"Exp", [](Expr, Expr y) { return y; }},
      {"Expm1", [](Expr x, Expr) { return Op("Exp", {x}); }},
      {"Log", [](Expr x, Expr) { return One(x) / x; }},
      {"Log1p", [](Expr x, Expr) { return One(x) / (One(x) + x); }},
      {"Sin", [](Expr x, Expr) { return Op("Cos", {x}); }},
      {"Cos", [](Expr x, Expr) { return -Op("Sin", {x}); }},
      {"Tan", [](Expr, Expr y) { return One(y) + Square(y); }},
      {"Asin", [](Expr x, Expr) { return Op("Rsqrt", {One(x) - Square(x)}); }},
      {"Acos", [](Expr x, Expr) { return -Op("Rsqrt", {One(x) - Square(x)}); }},
      {"Atan", [](Expr x, Expr) { return One(x) / (One(x) + Square(x)); }},
      {"Sinh", [](Expr x, Expr) { return Op("Cosh", {x}); }},
      {"Cosh", [](Expr x, Expr) { return Op("Sinh", {x}); }},
      {"Tanh", [](Expr, Expr y) { return One(y) - Square(y); }},
      {"Asinh", [](Expr, Expr y) { return One(y) / Op("Cosh", {y}); }},
      {"Acosh", [](Expr, Expr y) { return One(y) / Op("Sinh", {y}); }},
      {"Atanh", [](Expr x, Expr) { return One(x) / (One(x) - Square(x)); }},
      {"Sigmoid", [](Expr, Expr y) { return y * (One(y) - y); }},
  };
  for (const auto& [op, slope] : slopes) {
    rules[op] = [slope](F f) { return Exprs{f.dy * slope(f.x[0], f.y)}; };
  }
  rules["Identity"] = rules["ReadVariableOp"] = [](F f) { return Exprs{f.dy}; };
  rules["Cast"] = [](F f) { return Exprs{Cast(f.dy, f.x[0].dtype())}; };
  rules["Conj"] = [](F f) { return Exprs{Conj(f.dy)}; };
  rules["Real"] = [](F f) {
    return Exprs{Op("Complex", {f.dy, Zeros(f.dy)}, {{"Tout", f.x[0].dtype()}})};
  };
  rules["Imag"] = [](F f) {
    return Exprs{Op("Complex", {Zeros(f.dy), f.dy}, {{"Tout", f.x[0].dtype()}})};
  };
  for (const char* op : {"Shape",
                         "Rank",
                         "Size",
                         "ZerosLike",
                         "OnesLike",
                         "StopGradient",
                         "Sign",
                         "Floor",
                         "FloorDiv",
                         "Range",
                         "LinSpace",
                         "Less",
                         "LessEqual",
                         "Greater",
                         "GreaterEqual",
                         "Equal",
                         "NotEqual",
                         "LogicalAnd",
                         "LogicalOr",
                         "LogicalNot",
                         "BroadcastGradientArgs",
                         "ConcatOffset",
                         "InvertPermutation",
                         "RandomUniform"}) {
    rules[op] = [](F) { return Exprs(); };
  }
}

void AddBinaryRules(Rules& rules) {
  rules["Add"] = rules["AddV2"] = [](F f) { return Unbroadcast(f, f.dy, f.dy); };
  rules["AddN"] = [](F f) { return Exprs(f.x.size(), f.dy); };
  rules["Sub"] = [](F f) { return Unbroadcast(f, f.dy, -f.dy); };
  rules["Mul"] = [](F f) { return Unbroadcast(f, f.dy * Conj(f.x[1]), f.dy * Conj(f.x[0])); };
  rules["MulNoNan"] = [](F f) {
    return Unbroadcast(f, Op("MulNoNan", {f.x[1], f.dy}), Op("MulNoNan", {f.x[0], f.dy}));
  };
  for (const char* op : {"Div", "RealDiv", "DivNoNan"}) {
    rules[op] = [op](F f) {
      return Unbroadcast(f, Op(op, {f.dy, f.x[1]}), f.dy * Op(op, {-f.x[0], Square(f.x[1])}));
    };
  }
  rules["Xdivy"] = [](F f) {
    const Expr nonzero = Cast(Op("NotEqual", {f.x[0], Zeros(f.x[0])}), f.dy.dtype());
    return Unbroadcast(f, f.dy * Op("Xdivy", {nonzero, f.x[1]}),
                       f.dy * Op("Xdivy", {f.x[0], -Square(f.x[1])}));
  };
  for (const std::string_view op : {"Xlogy", "Xlog1py"}) {
    rules[op] = [op](F f) {
      const Expr nonzero = Cast(Op("NotEqual", {f.x[0], Zeros(f.x[0])}), f.dy.dtype());
      const Expr argument = op == "Xlogy" ? f.x[1] : f.x[1] + One(f.dy);
      return Unbroadcast(f, f.dy * Op(op, {nonzero, f.x[1]}),
                         f.dy * Op("Xdivy", {f.x[0], argument}));
    };
  }
  rules["Pow"] = [](F f) {
    const Expr base = f.x[0];
    const Expr has_log =
        Op(Conj(base).endpoint() == base.endpoint() ? "Greater" : "NotEqual", {base, Zeros(base)});
    return Unbroadcast(f, f.dy * f.x[1] * Op("Pow", {base, f.x[1] - One(base)}),
                       f.dy * f.y * Op("Select", {has_log, Op("Log", {base}), Zeros(base)}));
  };
  rules["SquaredDifference"] = [](F f) {
    const Expr first = Number(f.dy, 2) * (f.x[0] - f.x[1]) * f.dy;
    return Unbroadcast(f, first, -first);
  };
  for (const auto& [op, wins] :
       {std::pair("Maximum", "GreaterEqual"), std::pair("Minimum", "LessEqual")}) {
    rules[op] = [wins](F f) {
      const Expr first = f.dy * Cast(Op(wins, f.x), f.dy.dtype());
      return Unbroadcast(f, first, f.dy - first);
    };
  }
  rules["Complex"] = [](F f) {
    const Attrs real = {{"Tout", f.x[0].dtype()}};
    return Unbroadcast(f, Op("Real", {f.dy}, real), Op("Imag", {f.dy}, real));
  };
  rules["Select"] = [](F f) {
    return Exprs{
        {}, Op("Select", {f.x[0], f.dy, Zeros(f.dy)}), Op("Select", {f.x[0], Zeros(f.dy), f.dy})};
  };
}

// A reduction's result, or its gradient, broadcast back to the shape of the input.
Expr Spread(F f, Expr reduced) {
  const Expr kept = Op("Sum", {Zeros(f.x[0]), f.x[1]}, {{"keep_dims", true}});
  return Op("BroadcastTo", {Op("Reshape", {reduced, ShapeOf(kept)}), ShapeOf(f.x[0])});
}

Exprs ProductGradients(F f, const char* flag_a, const char* flag_b) {
  const auto product = [&](Expr a, bool flip_a, Expr b, bool flip_b) {
    return Op(f.node.op_name, {a, b}, {{flag_a, flip_a}, {flag_b, flip_b}});
  };
  const bool flip_a = f.node.attr<bool>(flag_a);
  const bool flip_b = f.node.attr<bool>(flag_b);
  const Expr da =
      flip_a ? product(f.x[1], flip_b, f.dy, true) : product(f.dy, false, f.x[1], !flip_b);
  const Expr db =
      flip_b ? product(f.dy, true, f.x[0], flip_a) : product(f.x[0], !flip_a, f.dy, false);
  if (f.node.op_name != "BatchMatMulV2") return {da, db};
  const auto batch = [](Expr x) {
    return Op("StridedSlice", {ShapeOf(x), Ints(x, {0}), Ints(x, {-2}), Ints(x, {1})});
  };
  const Expr axes = Op("BroadcastGradientArgs", {batch(f.x[0]), batch(f.x[1])});
  return {Op("Reshape", {Op("Sum", {da, axes}), ShapeOf(f.x[0])}),
          Op("Reshape", {Op("Sum", {db, axes.output(1)}), ShapeOf(f.x[1])})};
}

void AddReductionAndNnRules(Rules& rules) {
  rules["Sum"] = [](F f) { return Exprs{Spread(f, f.dy)}; };
  rules["Mean"] = [](F f) {
    const Expr count = Op("Size", {f.x[0]}) / Op("Maximum", {Op("Size", {f.y}), Int(f.y, 1)});
    return Exprs{Spread(f, f.dy / Cast(count, f.dy.dtype()))};
  };
  rules["Max"] = rules["Min"] = [](F f) {
    const Expr chosen = Cast(Op("Equal", {f.x[0], Spread(f, f.y)}), f.dy.dtype());
    return Exprs{chosen * Spread(f, f.dy / Op("Sum", {chosen, f.x[1]}, SameAttrs(f)))};
  };
  rules["MatMul"] = [](F f) { return ProductGradients(f, "transpose_a", "transpose_b"); };
  rules["BatchMatMul"] =
      rules["BatchMatMulV2"] = [](F f) { return ProductGradients(f, "adj_x", "adj_y"); };

  const auto row_sum = [](Expr x) { return Op("Sum", {x, Int(x, -1)}, {{"keep_dims", true}}); };
  rules["Softmax"] = [=](F f) { return Exprs{(f.dy - row_sum(f.dy * f.y)) * f.y}; };
  rules["LogSoftmax"] = [=](F f) { return Exprs{f.dy - row_sum(f.dy) * Op("Exp", {f.y})}; };
  rules["Relu"] =
      rules["Relu6"] = [](F f) { return Exprs{Op(f.node.op_name + "Grad", {f.dy, f.x[0]})}; };
  rules["BiasAdd"] = [](F f) { return Exprs{f.dy, Op("BiasAddGrad", {f.dy}, SameAttrs(f))}; };
  rules["Conv2D"] = [](F f) {
    return Exprs{Op("Conv2DBackpropInput", {ShapeOf(f.x[0]), f.x[1], f.dy}, SameAttrs(f)),
                 Op("Conv2DBackpropFilter", {f.x[0], ShapeOf(f.x[1]), f.dy}, SameAttrs(f))};
  };
  rules["MaxPool"] = [](F f) {
    return Exprs{Op("MaxPoolGrad", {f.x[0], f.y, f.dy}, SameAttrs(f))};
  };
  rules["AvgPool"] = [](F f) {
    return Exprs{Op("AvgPoolGrad", {ShapeOf(f.x[0]), f.dy}, SameAttrs(f))};
  };
}

// Cuts dy into pieces of the shapes of `parts`.
Exprs ConcatGradients(Expr dy, Expr axis, std::span<const Expr> parts) {
  Exprs shapes = {Cast(axis, DType::kInt32)};
  for (const Expr part : parts) shapes.push_back(ShapeOf(part));
  const Expr offsets = Op("ConcatOffset", shapes);
  Exprs pieces;
  for (int i = 0; i < std::ssize(parts); ++i)
    pieces.push_back(Op("Slice", {dy, offsets.output(i), shapes[i + 1]}));
  return pieces;
}

Expr Joined(Exprs parts, Expr axis) {
  if (parts.size() == 1) return parts[0];
  parts.push_back(axis);
  return Op("ConcatV2", parts);
}

void AddArrayRules(Rules& rules) {
  rules["Reshape"] = rules["ExpandDims"] =
      rules["Squeeze"] = [](F f) { return Exprs{Op("Reshape", {f.dy, ShapeOf(f.x[0])})}; };
  rules["Pack"] = [](F f) {
    const Expr first =
        Op("Unpack", {f.dy}, {{"num", std::ssize(f.x)}, {"axis", f.node.attr<int64_t>("axis")}});
    Exprs pieces(f.x.size());
    for (int i = 0; i < std::ssize(pieces); ++i) pieces[i] = first.output(i);
    return pieces;
  };
  rules["Unpack"] = [](F f) {
    return Exprs{Op("Pack", f.dys, {{"axis", f.node.attr<int64_t>("axis")}})};
  };
  rules["ConcatV2"] = [](F f) {
    return ConcatGradients(f.dy, f.x.back(), std::span(f.x).first(f.x.size() - 1));
  };
  rules["Concat"] = [](F f) {
    Exprs pieces = ConcatGradients(f.dy, f.x[0], std::span(f.x).subspan(1));
    pieces.insert(pieces.begin(), Expr());
    return pieces;
  };
  rules["Split"] = [](F f) { return Exprs{{}, Joined(f.dys, f.x[0])}; };
  rules["SplitV"] = [](F f) { return Exprs{Joined(f.dys, f.x[2])}; };
  rules["Fill"] = [](F f) {
    return Exprs{{}, Op("Sum", {Op("Reshape", {f.dy, Ints(f.dy, {-1})}), Int(f.dy, 0)})};
  };
  rules["Transpose"] = rules["ConjugateTranspose"] = [](F f) {
    return Exprs{Op(f.node.op_name, {f.dy, Op("InvertPermutation", {f.x[1]})})};
  };
  rules["Reverse"] =
      rules["ReverseV2"] = [](F f) { return Exprs{Op(f.node.op_name, {f.dy, f.x[1]})}; };
  rules["BroadcastTo"] = [](F f) {
    return Exprs{Unbroadcast(f.dy, f.dy, ShapeOf(f.x[0]), ShapeOf(f.y))[0]};
  };
  rules["Slice"] = [](F f) {
    const Expr before = Cast(f.x[1], DType::kInt32);
    const Expr after = ShapeOf(f.x[0]) - ShapeOf(f.y) - before;
    return Exprs{Op("Pad", {f.dy, Op("Pack", {before, after}, {{"axis", 1}})})};
  };
  rules["StridedSlice"] = [](F f) {
    return Exprs{Op("StridedSliceGrad",
                    {Cast(ShapeOf(f.x[0]), f.x[1].dtype()), f.x[1], f.x[2], f.x[3], f.dy},
                    SameAttrs(f))};
  };
  rules["StridedSliceGrad"] = [](F f) {
    return Exprs{{}, {}, {}, {}, Op("StridedSlice", {f.dy, f.x[1], f.x[2], f.x[3]}, SameAttrs(f))};
  };
  rules["GatherNd"] = [](F f) {
    return Exprs{Op("ScatterNd", {f.x[1], f.dy, Cast(ShapeOf(f.x[0]), f.x[1].dtype())})};
  };
}

}  // namespace

const GradientRule* FindGradientRule(std::string_view op) {
  static const Rules* const kRules = [] {
    auto* rules = new Rules;
    AddUnaryRules(*rules);
    AddBinaryRules(*rules);
    AddReductionAndNnRules(*rules);
    AddArrayRules(*rules);
    return rules;
  }();
  const auto it = kRules->find(op);
  return it == kRules->end() ? nullptr : &it->second;
}

}  // namespace headrace
