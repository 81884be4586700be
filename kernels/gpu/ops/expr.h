// Element-wise formulas over a GPU's tensors, each of which runs as one command:
//
//   Evaluate(device, Select(Less(x, 0), Expr(x) * slope, x), y);
#pragma once

#include <memory>
#include <span>

#include "kernels/gpu/ops/gpu_device.h"

namespace headrace::gpu {

// A formula. One that is used twice within another is computed once.
class Expr {
 public:
  Expr(float constant);
  // It holds on to the tensor, which is therefore no longer exclusive().
  Expr(const Tensor& tensor);
  Expr(Array array, Shape shape);
  // Operands that the operation does not take are ignored.
  Expr(Operation operation, const Expr& x, const Expr& y, const Expr& z);
  Expr(Operation operation, const Expr& x, const Expr& y) : Expr(operation, x, y, x) {}
  Expr(Operation operation, const Expr& x) : Expr(operation, x, x, x) {}

  // Whether it is short enough to be sure of fitting in one command.
  bool fits() const;

  struct Term;
  const Term& term() const { return *term_; }

 private:
  std::shared_ptr<const Term> term_;
};

struct Assignment {
  Expr value;
  Tensor* target;
};

// Fills targets that have equally many elements. Each tensor in a formula has that many too, or
// broadcasts to the first target's shape. A target may be among them: it is read before it is
// written. The arithmetic is in float, or in int64 if there is no float among tensors and targets.
void Evaluate(GpuDevice& device, std::span<const Assignment> assignments);
void Evaluate(GpuDevice& device, const Expr& value, Tensor& target);
// The same into a new tensor.
Tensor Evaluate(GpuDevice& device, const Expr& value, DType dtype, Shape shape);

// clang-format off
inline Expr operator+(const Expr& x, const Expr& y) { return {Operation::kAdd, x, y}; }
inline Expr operator-(const Expr& x, const Expr& y) { return {Operation::kSubtract, x, y}; }
inline Expr operator*(const Expr& x, const Expr& y) { return {Operation::kMultiply, x, y}; }
inline Expr operator/(const Expr& x, const Expr& y) { return {Operation::kDivide, x, y}; }
inline Expr operator-(const Expr& x) { return {Operation::kNegate, x}; }
inline Expr Max(const Expr& x, const Expr& y) { return {Operation::kMaximum, x, y}; }
inline Expr Min(const Expr& x, const Expr& y) { return {Operation::kMinimum, x, y}; }
inline Expr Less(const Expr& x, const Expr& y) { return {Operation::kLess, x, y}; }
inline Expr AtMost(const Expr& x, const Expr& y) { return {Operation::kLessOrEqual, x, y}; }
inline Expr Equal(const Expr& x, const Expr& y) { return {Operation::kEqual, x, y}; }
inline Expr Pow(const Expr& x, const Expr& y) { return {Operation::kPower, x, y}; }
inline Expr Abs(const Expr& x) { return {Operation::kAbsolute, x}; }
inline Expr Sqrt(const Expr& x) { return {Operation::kSqrt, x}; }
inline Expr Rsqrt(const Expr& x) { return {Operation::kRsqrt, x}; }
inline Expr Exp(const Expr& x) { return {Operation::kExp, x}; }
inline Expr Square(const Expr& x) { return x * x; }
// clang-format on
inline Expr Select(const Expr& condition, const Expr& yes, const Expr& no) {
  return {Operation::kSelect, condition, yes, no};
}
inline Expr Sign(const Expr& x) { return Select(Less(0, x), 1, Select(Less(x, 0), -1, x)); }
inline Expr Relu(const Expr& x) { return Max(0, x); }
inline Expr Relu6(const Expr& x) { return Min(Relu(x), 6); }
inline Expr LeakyRelu(const Expr& x, float slope) { return Select(Less(0, x), x, x * slope); }

// A bool tensor with a new dimension of `depth` at `axis`, true at each index.
Tensor MarkIndices(GpuDevice& device, const Tensor& indices, int axis, int64_t depth);

}  // namespace headrace::gpu
