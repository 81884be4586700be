#include "client/cpp/ops.h"

#include "client/cpp/guard.h"

namespace headrace::client {
namespace {

absl::StatusOr<Output> Random(const Scope& scope, std::string_view op, const Input& shape,
                              int64_t seed) {
  return Apply(scope, op, {shape}, {{"dtype", DType::kFloat}, {"seed", seed}});
}

absl::StatusOr<Node> Update(const Scope& scope, std::string_view op,
                            const absl::StatusOr<Variable>& variable, const Input& value) {
  if (!variable.ok()) return variable.status();
  return scope.AddNode(op, {variable->handle, value}, {{"dtype", variable->dtype}});
}

absl::StatusOr<Output> Reduce(const Scope& scope, std::string_view op, const Input& x,
                              const Input& axes, bool keep_dims) {
  return Apply(scope, op, {x, axes}, {{"keep_dims", keep_dims}});
}

// Out of line, so that the many functions below compile quickly.
[[gnu::noinline]] absl::StatusOr<Output> Unary(const Scope& scope, std::string_view op,
                                               const Input& x) {
  return Apply(scope, op, {x});
}

[[gnu::noinline]] absl::StatusOr<Output> Binary(const Scope& scope, std::string_view op,
                                                const Input& x, const Input& y) {
  return Apply(scope, op, {x, y});
}

}  // namespace

absl::StatusOr<Output> Apply(const Scope& scope, std::string_view op,
                             const std::vector<Argument>& arguments, Attrs attrs) {
  const absl::StatusOr<Node> node = scope.AddNode(op, arguments, std::move(attrs));
  return node.ok() ? node->output(0) : node.status();
}

absl::StatusOr<Output> Const(const Scope& scope, const absl::StatusOr<Tensor>& value) {
  if (!value.ok()) return value.status();
  return Apply(scope, "Const", {}, {{"dtype", value->dtype()}, {"value", *value}});
}

absl::StatusOr<Output> Placeholder(const Scope& scope, DType dtype) {
  return Apply(scope, "Placeholder", {}, {{"dtype", dtype}});
}

absl::StatusOr<Output> Placeholder(const Scope& scope, DType dtype, std::vector<int64_t> dims) {
  const auto shape = Guard([&] { return PartialShape(std::move(dims)); });
  if (!shape.ok()) return shape.status();
  return Apply(scope, "Placeholder", {}, {{"dtype", dtype}, {"shape", *shape}});
}

absl::StatusOr<Output> RandomUniform(const Scope& scope, const Input& shape, int64_t seed) {
  return Random(scope, "RandomUniform", shape, seed);
}

absl::StatusOr<Output> RandomNormal(const Scope& scope, const Input& shape, int64_t seed) {
  return Random(scope, "RandomStandardNormal", shape, seed);
}

absl::StatusOr<Node> Group(const Scope& scope, const std::vector<Reference>& nodes) {
  return scope.After(nodes).AddNode("NoOp");
}

absl::StatusOr<Variable> MakeVariable(const Scope& scope, std::string_view name,
                                      const Input& initial_value) {
  return Guard([&] {
    const Scope inner = scope.Sub(name);
    const Output initial = ValueOrThrow(Identity(inner, initial_value));
    const Attrs attrs = {{"dtype", initial.dtype()},
                         {"shape", initial.shape()},
                         {"shared_name", absl::StrCat(scope.prefix(), name)}};
    const Output handle = ValueOrThrow(Apply(scope.Named(name), "VarHandleOp", {}, attrs));
    const Node initializer =
        ValueOrThrow(inner.Named("Assign").AddNode("AssignVariableOp", {handle, initial}));
    return Variable{handle, initializer, initial.dtype()};
  });
}

absl::StatusOr<Output> Read(const Scope& scope, const absl::StatusOr<Variable>& variable) {
  if (!variable.ok()) return variable.status();
  return Apply(scope, "ReadVariableOp", {variable->handle}, {{"dtype", variable->dtype}});
}

absl::StatusOr<Node> Assign(const Scope& scope, const absl::StatusOr<Variable>& variable,
                            const Input& value) {
  return Update(scope, "AssignVariableOp", variable, value);
}

absl::StatusOr<Node> AssignAdd(const Scope& scope, const absl::StatusOr<Variable>& variable,
                               const Input& value) {
  return Update(scope, "AssignAddVariableOp", variable, value);
}

absl::StatusOr<Node> AssignSub(const Scope& scope, const absl::StatusOr<Variable>& variable,
                               const Input& value) {
  return Update(scope, "AssignSubVariableOp", variable, value);
}

absl::StatusOr<Output> Cast(const Scope& scope, const Input& x, DType dtype) {
  return Apply(scope, "Cast", {x}, {{"DstT", dtype}});
}

absl::StatusOr<Output> Identity(const Scope& scope, const Input& x) {
  return Unary(scope, "Identity", x);
}

absl::StatusOr<Output> Neg(const Scope& scope, const Input& x) { return Unary(scope, "Neg", x); }

absl::StatusOr<Output> Square(const Scope& scope, const Input& x) {
  return Unary(scope, "Square", x);
}

absl::StatusOr<Output> Sqrt(const Scope& scope, const Input& x) { return Unary(scope, "Sqrt", x); }

absl::StatusOr<Output> Exp(const Scope& scope, const Input& x) { return Unary(scope, "Exp", x); }

absl::StatusOr<Output> Log(const Scope& scope, const Input& x) { return Unary(scope, "Log", x); }

absl::StatusOr<Output> Tanh(const Scope& scope, const Input& x) { return Unary(scope, "Tanh", x); }

absl::StatusOr<Output> Sigmoid(const Scope& scope, const Input& x) {
  return Unary(scope, "Sigmoid", x);
}

absl::StatusOr<Output> Relu(const Scope& scope, const Input& x) { return Unary(scope, "Relu", x); }

absl::StatusOr<Output> Softmax(const Scope& scope, const Input& logits) {
  return Unary(scope, "Softmax", logits);
}

absl::StatusOr<Output> Add(const Scope& scope, const Input& x, const Input& y) {
  return Binary(scope, "AddV2", x, y);
}

absl::StatusOr<Output> Subtract(const Scope& scope, const Input& x, const Input& y) {
  return Binary(scope, "Sub", x, y);
}

absl::StatusOr<Output> Multiply(const Scope& scope, const Input& x, const Input& y) {
  return Binary(scope, "Mul", x, y);
}

absl::StatusOr<Output> Divide(const Scope& scope, const Input& x, const Input& y) {
  return Binary(scope, "Div", x, y);
}

absl::StatusOr<Output> Maximum(const Scope& scope, const Input& x, const Input& y) {
  return Binary(scope, "Maximum", x, y);
}

absl::StatusOr<Output> Minimum(const Scope& scope, const Input& x, const Input& y) {
  return Binary(scope, "Minimum", x, y);
}

absl::StatusOr<Output> Equal(const Scope& scope, const Input& x, const Input& y) {
  return Binary(scope, "Equal", x, y);
}

absl::StatusOr<Output> Less(const Scope& scope, const Input& x, const Input& y) {
  return Binary(scope, "Less", x, y);
}

absl::StatusOr<Output> Greater(const Scope& scope, const Input& x, const Input& y) {
  return Binary(scope, "Greater", x, y);
}

absl::StatusOr<Output> Select(const Scope& scope, const Input& condition, const Input& x,
                              const Input& y) {
  return Apply(scope, "SelectV2", {condition, x, y});
}

absl::StatusOr<Output> MatMul(const Scope& scope, const Input& a, const Input& b,
                              MatMulOptions options) {
  return Apply(scope, "MatMul", {a, b},
               {{"transpose_a", options.transpose_a}, {"transpose_b", options.transpose_b}});
}

absl::StatusOr<Output> Sum(const Scope& scope, const Input& x, const Input& axes, bool keep_dims) {
  return Reduce(scope, "Sum", x, axes, keep_dims);
}

absl::StatusOr<Output> Mean(const Scope& scope, const Input& x, const Input& axes, bool keep_dims) {
  return Reduce(scope, "Mean", x, axes, keep_dims);
}

absl::StatusOr<Output> Max(const Scope& scope, const Input& x, const Input& axes, bool keep_dims) {
  return Reduce(scope, "Max", x, axes, keep_dims);
}

absl::StatusOr<Output> ArgMax(const Scope& scope, const Input& x, const Input& axis) {
  return Binary(scope, "ArgMax", x, axis);
}

absl::StatusOr<Output> ShapeOf(const Scope& scope, const Input& x) {
  return Unary(scope, "Shape", x);
}

absl::StatusOr<Output> Reshape(const Scope& scope, const Input& x, const Input& shape) {
  return Binary(scope, "Reshape", x, shape);
}

absl::StatusOr<Output> Transpose(const Scope& scope, const Input& x, const Input& permutation) {
  return Binary(scope, "Transpose", x, permutation);
}

absl::StatusOr<Output> Concat(const Scope& scope, const std::vector<Input>& values,
                              const Input& axis) {
  return Apply(scope, "ConcatV2", {values, axis});
}

absl::StatusOr<Output> Stack(const Scope& scope, const std::vector<Input>& values, int axis) {
  return Apply(scope, "Pack", {values}, {{"axis", axis}});
}

absl::StatusOr<Output> Gather(const Scope& scope, const Input& x, const Input& indices,
                              const Input& axis) {
  return Apply(scope, "GatherV2", {x, indices, axis});
}

}  // namespace headrace::client
