// Everyday ops. Scope::AddNode and Apply reach all the others.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "client/cpp/graph.h"

namespace headrace::client {

// Scope::AddNode, for the node's first output.
absl::StatusOr<Output> Apply(const Scope& scope, std::string_view op,
                             const std::vector<Argument>& arguments = {}, Attrs attrs = {});

absl::StatusOr<Output> Const(const Scope& scope, const absl::StatusOr<Tensor>& value);
// Of any shape, or of these sizes, where -1 is any size.
absl::StatusOr<Output> Placeholder(const Scope& scope, DType dtype);
absl::StatusOr<Output> Placeholder(const Scope& scope, DType dtype, std::vector<int64_t> dims);
// Floats in [0, 1), or from the standard normal distribution. A seed of 0 picks one at random.
absl::StatusOr<Output> RandomUniform(const Scope& scope, const Input& shape, int64_t seed = 0);
absl::StatusOr<Output> RandomNormal(const Scope& scope, const Input& shape, int64_t seed = 0);
// A node that does nothing but wait for these.
absl::StatusOr<Node> Group(const Scope& scope, const std::vector<Reference>& nodes);

// State on the server, which sessions share by its full name unless they are isolated.
struct Variable {
  Output handle;
  Node initializer;  // Must run before the first use.
  DType dtype;
};
absl::StatusOr<Variable> MakeVariable(const Scope& scope, std::string_view name,
                                      const Input& initial_value);
absl::StatusOr<Output> Read(const Scope& scope, const absl::StatusOr<Variable>& variable);
absl::StatusOr<Node> Assign(const Scope& scope, const absl::StatusOr<Variable>& variable,
                            const Input& value);
absl::StatusOr<Node> AssignAdd(const Scope& scope, const absl::StatusOr<Variable>& variable,
                               const Input& value);
absl::StatusOr<Node> AssignSub(const Scope& scope, const absl::StatusOr<Variable>& variable,
                               const Input& value);

absl::StatusOr<Output> Identity(const Scope& scope, const Input& x);
absl::StatusOr<Output> Cast(const Scope& scope, const Input& x, DType dtype);
absl::StatusOr<Output> Neg(const Scope& scope, const Input& x);
absl::StatusOr<Output> Square(const Scope& scope, const Input& x);
absl::StatusOr<Output> Sqrt(const Scope& scope, const Input& x);
absl::StatusOr<Output> Exp(const Scope& scope, const Input& x);
absl::StatusOr<Output> Log(const Scope& scope, const Input& x);
absl::StatusOr<Output> Tanh(const Scope& scope, const Input& x);
absl::StatusOr<Output> Sigmoid(const Scope& scope, const Input& x);
absl::StatusOr<Output> Relu(const Scope& scope, const Input& x);
absl::StatusOr<Output> Softmax(const Scope& scope, const Input& logits);

// These broadcast.
absl::StatusOr<Output> Add(const Scope& scope, const Input& x, const Input& y);
absl::StatusOr<Output> Subtract(const Scope& scope, const Input& x, const Input& y);
absl::StatusOr<Output> Multiply(const Scope& scope, const Input& x, const Input& y);
absl::StatusOr<Output> Divide(const Scope& scope, const Input& x, const Input& y);
absl::StatusOr<Output> Maximum(const Scope& scope, const Input& x, const Input& y);
absl::StatusOr<Output> Minimum(const Scope& scope, const Input& x, const Input& y);
absl::StatusOr<Output> Equal(const Scope& scope, const Input& x, const Input& y);
absl::StatusOr<Output> Less(const Scope& scope, const Input& x, const Input& y);
absl::StatusOr<Output> Greater(const Scope& scope, const Input& x, const Input& y);
absl::StatusOr<Output> Select(const Scope& scope, const Input& condition, const Input& x,
                              const Input& y);

struct MatMulOptions {
  bool transpose_a = false;
  bool transpose_b = false;
};
absl::StatusOr<Output> MatMul(const Scope& scope, const Input& a, const Input& b,
                              MatMulOptions options = {});

absl::StatusOr<Output> Sum(const Scope& scope, const Input& x, const Input& axes,
                           bool keep_dims = false);
absl::StatusOr<Output> Mean(const Scope& scope, const Input& x, const Input& axes,
                            bool keep_dims = false);
absl::StatusOr<Output> Max(const Scope& scope, const Input& x, const Input& axes,
                           bool keep_dims = false);
absl::StatusOr<Output> ArgMax(const Scope& scope, const Input& x, const Input& axis);

absl::StatusOr<Output> ShapeOf(const Scope& scope, const Input& x);
absl::StatusOr<Output> Reshape(const Scope& scope, const Input& x, const Input& shape);
absl::StatusOr<Output> Transpose(const Scope& scope, const Input& x, const Input& permutation);
absl::StatusOr<Output> Concat(const Scope& scope, const std::vector<Input>& values,
                              const Input& axis);
absl::StatusOr<Output> Stack(const Scope& scope, const std::vector<Input>& values, int axis = 0);
absl::StatusOr<Output> Gather(const Scope& scope, const Input& x, const Input& indices,
                              const Input& axis = 0);

}  // namespace headrace::client
