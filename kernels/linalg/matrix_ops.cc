// Ops on batches of square matrices. The last two dimensions of each input are a matrix, and the
// others number the batch.
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/linalg/families.h"
#include "kernels/linalg/solvers.h"
#include "kernels/math/broadcast.h"
#include "kernels/math/cast.h"

namespace headrace {
namespace {

using Real = Solvers<double>;
using Complex = Solvers<Complex128>;
template <typename T>
using Solver = void (*)(const MatrixProblem<T>&);

Shape BatchShape(const Tensor& matrices) {
  return matrices.RequireMinRank(2, "A matrix input").Sub(0, matrices.rank() - 2);
}

// Returns the batch's shape.
Shape RequireSquare(const Tensor& matrices) {
  Shape batch = BatchShape(matrices);
  Require(matrices.dim(-1) == matrices.dim(-2), "The matrices must be square, but the shape is ",
          matrices.shape());
  return batch;
}

void AllocateSquares(Call& c) {
  RequireSquare(c.input(0));
  Require(c.inputs().back().shape() == c.input(0).shape(),
          "The inputs' shapes differ: ", c.input(0).shape(), " and ", c.inputs().back().shape());
  c.Allocate(0, c.input(0).shape());
}

void AllocateScalars(Call& c) {
  for (int i = 0; i < c.num_outputs(); ++i) c.Allocate(i, RequireSquare(c.input(0)));
}

void AllocateBroadcastSolutions(Call& c) {
  const Tensor &matrices = c.input(0), &sides = c.input(1);
  Shape shape = BroadcastShapes(RequireSquare(matrices), BatchShape(sides));
  Require(matrices.dim(-2) == sides.dim(-2), "matrix and rhs must have as many rows, but are ",
          matrices.shape(), " and ", sides.shape());
  shape.Append(sides.shape().Sub(sides.rank() - 2));
  c.Allocate(0, std::move(shape));
}

void AllocateSolutions(Call& c) {
  Require(BatchShape(c.input(0)) == BatchShape(c.input(1)),
          "matrix and rhs must have one batch shape, but are ", c.input(0).shape(), " and ",
          c.input(1).shape());
  AllocateBroadcastSolutions(c);
}

// An input in the dtype of the computation, stretched over the batch.
class Operand {
 public:
  Operand(Tensor values, const Shape& batch)
      : values_(std::move(values)),
        batch_(batch),
        strides_(BroadcastStrides(BatchShape(values_), batch)) {}

  template <typename T>
  const T* Matrix(int64_t index) const {
    int64_t own_index = 0;
    for (int axis = batch_.rank() - 1; axis >= 0; --axis) {
      own_index += index % batch_.dim(axis) * strides_[axis];
      index /= batch_.dim(axis);
    }
    return values_.raw<T>() + own_index * values_.dim(-2) * values_.dim(-1);
  }

 private:
  const Tensor values_;
  const Shape batch_;
  const std::vector<int64_t> strides_;
};

template <typename T>
void SolveEach(Call& c, Solver<T> solver) {
  if (c.output(0).num_elements() == 0) return;
  const Tensor& last = c.inputs().back();
  const Shape batch = BroadcastShapes(BatchShape(c.input(0)), BatchShape(last));
  std::vector<Operand> operands;
  for (const Tensor& input : c.inputs()) {
    operands.emplace_back(CastTo(c, input, kDTypeOf<T>), batch);
  }
  std::vector<Tensor> results;
  results.reserve(c.num_outputs());
  for (int i = 0; i < c.num_outputs(); ++i) results.emplace_back(kDTypeOf<T>, c.output(i).shape());

  const int64_t order = c.input(0).dim(-1), columns = last.dim(-1);
  const int64_t result_size = c.output(0).num_elements() / batch.num_elements();
  const bool lower = c.node().attrs.GetOr("lower", true);
  const bool adjoint = c.node().attrs.GetOr("adjoint", false);
  const int64_t cost = 1000 + order * order * std::min<int64_t>(order + columns, 1000);
  c.ParallelFor(batch.num_elements(), cost, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      c.context().cancellation->ThrowIfCancelled();
      solver({.order = order,
              .columns = columns,
              .lower = lower,
              .adjoint = adjoint,
              .matrix = operands.front().Matrix<T>(i),
              .other = operands.back().Matrix<T>(i),
              .result = results.front().mutable_raw<T>() + i * result_size,
              .second_result = results.back().mutable_raw<T>() + i * result_size});
    }
  });
  for (int i = 0; i < c.num_outputs(); ++i) {
    c.set_output(i, CastTo(c, results[i], c.output_type(i)));
  }
}

// Defines an op with `dtypes`, and its old spelling with `batch_dtypes` if it has one.
template <Solver<double> kReal, Solver<Complex128> kComplex>
void DefineSolver(OpTable& ops, KernelFunction shape_rule, std::string_view signature,
                  std::string_view dtypes, std::string_view batch_dtypes = "") {
  const auto define = [&](std::string_view prefix, std::string_view allowed) {
    ops.Define(absl::StrCat(prefix, signature, "; T: {", allowed, "}"))
        .Shape(shape_rule)
        .template CpuFor<Complexes>([](Call& c) { SolveEach(c, kComplex); })
        .Cpu([](Call& c) { SolveEach(c, kReal); });
  };
  define("", dtypes);
  if (!batch_dtypes.empty()) define("Batch", batch_dtypes);
}

}  // namespace

void DefineMatrixOps(OpTable& ops) {
  constexpr std::string_view kAll = "complex, half, float, double", kOld = "float, double";
  DefineSolver<Real::Cholesky, Complex::Cholesky>(ops, AllocateSquares,
                                                  "Cholesky(input: T) -> (output: T)", kAll, kOld);
  DefineSolver<Real::CholeskyGrad, Complex::CholeskyGrad>(
      ops, AllocateSquares, "CholeskyGrad(l: T, grad: T) -> (output: T)", "half, float, double",
      kOld);
  DefineSolver<Real::Determinant, Complex::Determinant>(
      ops, AllocateScalars, "MatrixDeterminant(input: T) -> (output: T)", kAll,
      "complex, float, double");
  DefineSolver<Real::LogDeterminant, Complex::LogDeterminant>(
      ops, AllocateScalars, "LogMatrixDeterminant(input: T) -> (sign: T, log_abs_determinant: T)",
      kAll);
  DefineSolver<Real::Inverse, Complex::Inverse>(
      ops, AllocateSquares, "MatrixInverse(input: T) -> (output: T); adjoint: bool = false", kAll,
      kOld);
  DefineSolver<Real::Solve, Complex::Solve>(
      ops, AllocateSolutions,
      "MatrixSolve(matrix: T, rhs: T) -> (output: T); adjoint: bool = false", kAll, kOld);
  DefineSolver<Real::TriangularSolve, Complex::TriangularSolve>(
      ops, AllocateBroadcastSolutions,
      "MatrixTriangularSolve(matrix: T, rhs: T) -> (output: T); lower: bool = true;"
      "adjoint: bool = false",
      "floats, complex", kOld);
}

}  // namespace headrace
