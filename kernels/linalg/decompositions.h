// Factors one matrix of any shape. As in solvers.h, the code exists for double and Complex128
// alone.
#pragma once

#include <array>
#include <complex>
#include <cstdint>

namespace headrace {

// Row-major arrays that do not overlap. The matrix is not empty.
template <typename T>
struct Factoring {
  int64_t rows;
  int64_t columns;
  bool full;     // Whether unitary factors are square, or have only min(rows, columns) columns.
  bool vectors;  // Whether singular vectors or eigenvectors are wanted.
  const T* matrix;
  std::array<T*, 3> results;
};

template <typename T>
struct Decompositions {
  // Q and R, by Householder reflections.
  static void Qr(const Factoring<T>& p);
  // The singular values from the largest down, U and V. All are NaN unless the matrix is finite.
  static void Svd(const Factoring<T>& p);
  // The eigenvalues from the lowest up, and the eigenvectors, of a square matrix's lower triangle.
  // Throws INVALID_ARGUMENT if they do not converge.
  static void SelfAdjointEig(const Factoring<T>& p);
  // Both triangles of a square matrix in one, and the row of the matrix that each row of their
  // product is. Throws INVALID_ARGUMENT if a pivot is exactly zero.
  static void Lu(const Factoring<T>& p);
};

extern template struct Decompositions<double>;
extern template struct Decompositions<std::complex<double>>;

}  // namespace headrace
