// The definitions behind solvers.h, for the files that instantiate them. Every operand is first
// copied to one matrix type, so that the operations share Eigen's product and solver kernels.
#pragma once

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <cmath>
#include <limits>

#include "kernels/core/error.h"
#include "kernels/linalg/solvers.h"

namespace headrace {
namespace solvers_internal {

template <typename T>
using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;

// Eigen's matrices are column-major, so a view of a row-major array is its transpose.
template <typename T>
Matrix<T> Load(const T* data, int64_t rows, int64_t columns, bool adjoint = false) {
  const Eigen::Map<const Matrix<T>> transposed(data, columns, rows);
  if (adjoint) return transposed.conjugate();
  return transposed.transpose();
}

template <typename T>
void Store(const Matrix<T>& matrix, T* data) {
  Eigen::Map<Matrix<T>>(data, matrix.cols(), matrix.rows()) = matrix.transpose();
}

template <typename T>
void ClearAboveDiagonal(Matrix<T>& matrix) {
  matrix.template triangularView<Eigen::StrictlyUpper>().setZero();
}

template <typename T>
void SolveGeneral(const MatrixProblem<T>& p, const Matrix<T>& sides) {
  const Eigen::PartialPivLU<Matrix<T>> lu(Load(p.matrix, p.order, p.order, p.adjoint));
  Require(lu.matrixLU().diagonal().cwiseAbs().minCoeff() > 0, "The input matrix is not invertible");
  Store<T>(lu.solve(sides), p.result);
}

}  // namespace solvers_internal

template <typename T>
void Solvers<T>::Cholesky(const MatrixProblem<T>& p) {
  auto matrix = solvers_internal::Load(p.matrix, p.order, p.order);
  const Eigen::LLT<Eigen::Ref<decltype(matrix)>> in_place(matrix);
  if (in_place.info() != Eigen::Success) matrix.fill(std::numeric_limits<double>::quiet_NaN());
  solvers_internal::ClearAboveDiagonal(matrix);
  solvers_internal::Store(matrix, p.result);
}

// Murray, "Differentiation of the Cholesky decomposition": the symmetric part of
// inv(L') * Phi(L' * G) * inv(L), where Phi keeps the lower triangle and halves the diagonal.
template <typename T>
void Solvers<T>::CholeskyGrad(const MatrixProblem<T>& p) {
  using Matrix = solvers_internal::Matrix<T>;
  Matrix factor = solvers_internal::Load(p.matrix, p.order, p.order);
  solvers_internal::ClearAboveDiagonal(factor);
  const Matrix upper = factor.adjoint();
  Matrix x = upper * solvers_internal::Load(p.other, p.order, p.order);
  solvers_internal::ClearAboveDiagonal(x);
  x.diagonal() *= 0.5;
  upper.template triangularView<Eigen::Upper>().solveInPlace(x);
  Matrix y = x.adjoint();
  upper.template triangularView<Eigen::Upper>().solveInPlace(y);
  x = y.adjoint();
  solvers_internal::Store<T>((x + y) * 0.5, p.result);
}

template <typename T>
void Solvers<T>::LogDeterminant(const MatrixProblem<T>& p) {
  T sign = 1;
  double logarithm = 0;
  if (p.order > 0) {
    const Eigen::PartialPivLU<solvers_internal::Matrix<T>> lu(
        solvers_internal::Load(p.matrix, p.order, p.order));
    sign = static_cast<double>(lu.permutationP().determinant());
    for (int64_t i = 0; i < p.order; ++i) {
      const T pivot = lu.matrixLU()(i, i);
      sign *= Eigen::numext::sign(pivot);
      logarithm += std::log(std::abs(pivot));
    }
  }
  *p.result = sign;
  *p.second_result = logarithm;
}

template <typename T>
void Solvers<T>::Determinant(const MatrixProblem<T>& p) {
  T logarithm = 0;
  MatrixProblem<T> with_logarithm = p;
  with_logarithm.second_result = &logarithm;
  LogDeterminant(with_logarithm);
  *p.result *= std::exp(std::real(logarithm));
}

template <typename T>
void Solvers<T>::Inverse(const MatrixProblem<T>& p) {
  solvers_internal::SolveGeneral<T>(p, solvers_internal::Matrix<T>::Identity(p.order, p.order));
}

template <typename T>
void Solvers<T>::Solve(const MatrixProblem<T>& p) {
  solvers_internal::SolveGeneral(p, solvers_internal::Load(p.other, p.order, p.columns));
}

template <typename T>
void Solvers<T>::TriangularSolve(const MatrixProblem<T>& p) {
  const auto matrix = solvers_internal::Load(p.matrix, p.order, p.order, p.adjoint);
  auto sides = solvers_internal::Load(p.other, p.order, p.columns);
  if (p.lower != p.adjoint) {
    matrix.template triangularView<Eigen::Lower>().solveInPlace(sides);
  } else {
    matrix.template triangularView<Eigen::Upper>().solveInPlace(sides);
  }
  solvers_internal::Store(sides, p.result);
}

}  // namespace headrace
