// Dense linear algebra on one square matrix. Eigen's decompositions are slow to compile, so they
// exist for double and Complex128 alone, and each type has a file to itself.
#pragma once

#include <complex>
#include <cstdint>

namespace headrace {

// Row-major arrays that do not overlap.
template <typename T>
struct MatrixProblem {
  int64_t order;    // The matrix has this many rows and columns.
  int64_t columns;  // Of `other`.
  bool lower;       // Which triangle of the matrix a triangular solve reads.
  bool adjoint;     // Whether to invert or solve with the conjugate transpose.
  const T* matrix;
  const T* other;  // The right-hand sides, or a gradient.
  T* result;
  T* second_result;
};

template <typename T>
struct Solvers {
  // Reads the lower triangle. That of the result is NaN unless the matrix is positive definite.
  static void Cholesky(const MatrixProblem<T>& p);
  // The gradient by the factored matrix, given its factor and the gradient by that.
  static void CholeskyGrad(const MatrixProblem<T>& p);

  static void Determinant(const MatrixProblem<T>& p);
  // The sign, and the logarithm of the magnitude.
  static void LogDeterminant(const MatrixProblem<T>& p);

  // These two throw INVALID_ARGUMENT if a pivot is exactly zero.
  static void Inverse(const MatrixProblem<T>& p);
  static void Solve(const MatrixProblem<T>& p);
  // A zero on the diagonal gives infinities or NaN.
  static void TriangularSolve(const MatrixProblem<T>& p);
};

extern template struct Solvers<double>;
extern template struct Solvers<std::complex<double>>;

}  // namespace headrace
