// The definitions behind decompositions.h, for the files that instantiate them.
#pragma once

#include <Eigen/Eigenvalues>
#include <Eigen/QR>
#include <Eigen/SVD>
#include <algorithm>
#include <limits>

#include "kernels/linalg/decompositions.h"
#include "kernels/linalg/solvers_impl.h"

namespace headrace {

template <typename T>
void Decompositions<T>::Qr(const Factoring<T>& p) {
  using Matrix = solvers_internal::Matrix<T>;
  const Eigen::HouseholderQR<Matrix> qr(solvers_internal::Load(p.matrix, p.rows, p.columns));
  const int64_t inner = p.full ? p.rows : std::min(p.rows, p.columns);
  Matrix q = Matrix::Identity(p.rows, inner);
  qr.householderQ().applyThisOnTheLeft(q);
  solvers_internal::Store(q, p.results[0]);
  for (int64_t i = 0; i < inner; ++i) {
    for (int64_t j = 0; j < p.columns; ++j) {
      p.results[1][i * p.columns + j] = j < i ? T(0) : qr.matrixQR()(i, j);
    }
  }
}

template <typename T>
void Decompositions<T>::Svd(const Factoring<T>& p) {
  using Matrix = solvers_internal::Matrix<T>;
  // Eigen wants the choice of vectors as a template argument, and each choice is slow to compile.
  // So the matrix is first made square, by the QR decomposition of it or of its adjoint.
  const bool wide = p.rows < p.columns;
  const Matrix tall = solvers_internal::Load(p.matrix, p.rows, p.columns, /*adjoint=*/wide);
  const int64_t order = tall.cols(), inner = p.full ? tall.rows() : order;
  const Eigen::HouseholderQR<Matrix> qr(tall);
  const Matrix square = qr.matrixQR().topRows(order).template triangularView<Eigen::Upper>();
  constexpr int kOptions = Eigen::ComputeFullU | Eigen::ComputeFullV | Eigen::NoQRPreconditioner;
  const Eigen::BDCSVD<Matrix, kOptions> svd(square);

  const bool solved = svd.info() == Eigen::Success;
  constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
  for (int64_t i = 0; i < order; ++i) p.results[0][i] = solved ? svd.singularValues()(i) : kNaN;
  if (!p.vectors) return;
  Matrix left = Matrix::Identity(tall.rows(), inner), right = Matrix::Constant(order, order, kNaN);
  if (solved) {
    left.topLeftCorner(order, order) = svd.matrixU();
    qr.householderQ().applyThisOnTheLeft(left);
    right = svd.matrixV();
  } else {
    left.fill(kNaN);
  }
  solvers_internal::Store(left, p.results[wide ? 2 : 1]);
  solvers_internal::Store(right, p.results[wide ? 1 : 2]);
}

template <typename T>
void Decompositions<T>::SelfAdjointEig(const Factoring<T>& p) {
  const Eigen::SelfAdjointEigenSolver<solvers_internal::Matrix<T>> solver(
      solvers_internal::Load(p.matrix, p.rows, p.rows),
      p.vectors ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly);
  Require(solver.info() == Eigen::Success,
          "The eigenvalues did not converge. The matrix may not be finite");
  std::copy_n(solver.eigenvalues().data(), p.rows, p.results[0]);
  if (p.vectors) solvers_internal::Store(solver.eigenvectors(), p.results[1]);
}

template <typename T>
void Decompositions<T>::Lu(const Factoring<T>& p) {
  const Eigen::PartialPivLU<solvers_internal::Matrix<T>> lu(
      solvers_internal::Load(p.matrix, p.rows, p.rows));
  Require(lu.matrixLU().diagonal().cwiseAbs().minCoeff() > 0, "The input matrix is not invertible");
  solvers_internal::Store(lu.matrixLU(), p.results[0]);
  for (int64_t i = 0; i < p.rows; ++i) {
    p.results[1][lu.permutationP().indices()(i)] = static_cast<double>(i);
  }
}

}  // namespace headrace
