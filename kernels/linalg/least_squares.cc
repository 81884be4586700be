// Linear least squares, by the singular value decomposition.
#include <algorithm>
#include <complex>
#include <limits>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/linalg/decompositions.h"
#include "kernels/linalg/families.h"
#include "kernels/math/cast.h"

namespace headrace {
namespace {

double Conjugate(double x) { return x; }
Complex128 Conjugate(Complex128 x) { return std::conj(x); }

void AllocateSolutions(Call& c) {
  Shape shape = c.input(0).RequireMinRank(2, "matrix");
  const Shape& sides = c.input(1).RequireRank(shape.rank(), "rhs");
  Require(shape.Sub(0, shape.rank() - 1) == sides.Sub(0, shape.rank() - 1),
          "matrix and rhs may differ only in their last dimension, but are ", shape, " and ",
          sides);
  Require(c.Scalar<double>(2) >= 0, "l2_regularizer must not be negative");
  shape.set_dim(-2, shape.dim(-1));
  shape.set_dim(-1, sides.dim(-1));
  c.Allocate(0, std::move(shape));
}

// What stands for the inverse of a singular value. The `fast` method is regularized and wants full
// rank. The other gives the shortest solution, and takes what is within rounding for zero.
double Invert(const Call& c, double value, double largest, int64_t order) {
  const DType dtype = c.input(0).dtype();
  const bool wide = dtype == DType::kDouble || dtype == DType::kComplex128;
  const double epsilon =
      wide ? std::numeric_limits<double>::epsilon() : std::numeric_limits<float>::epsilon();
  const bool negligible = value <= largest * epsilon * static_cast<double>(order);
  if (!c.attr<bool>("fast")) return negligible ? 0 : 1 / value;
  const double penalty = c.Scalar<double>(2);
  Require(!negligible || penalty > 0,
          "The matrix does not have full rank. Set fast to false, or l2_regularizer above zero");
  return value / (value * value + penalty);
}

template <typename T>
void Solve(Call& c) {
  const Tensor matrices = CastTo(c, c.input(0), kDTypeOf<T>);
  const Tensor sides = CastTo(c, c.input(1), kDTypeOf<T>);
  Tensor solutions = Tensor::Zeros(kDTypeOf<T>, c.output(0).shape());
  const int64_t rows = matrices.dim(-2), columns = matrices.dim(-1), width = sides.dim(-1);
  const int64_t order = std::min(rows, columns);
  const int64_t count = order == 0 || width == 0 ? 0 : matrices.num_elements() / (rows * columns);
  c.ParallelFor(count, 1000 + rows * columns, [&](int64_t begin, int64_t end) {
    std::vector<T> values(order), u(rows * order), v(columns * order), along(width);
    for (int64_t n = begin; n < end; ++n) {
      Decompositions<T>::Svd({.rows = rows,
                              .columns = columns,
                              .vectors = true,
                              .matrix = matrices.raw<T>() + n * rows * columns,
                              .results = {values.data(), u.data(), v.data()}});
      const T* b = sides.raw<T>() + n * rows * width;
      T* x = solutions.mutable_raw<T>() + n * columns * width;
      for (int64_t k = 0; k < order; ++k) {
        c.context().cancellation->ThrowIfCancelled();
        const double inverse = Invert(c, std::real(values[k]), std::real(values[0]), order);
        std::ranges::fill(along, 0);
        for (int64_t i = 0; i < rows; ++i) {
          const T weight = Conjugate(u[i * order + k]) * inverse;
          for (int64_t j = 0; j < width; ++j) along[j] += weight * b[i * width + j];
        }
        for (int64_t i = 0; i < columns; ++i) {
          for (int64_t j = 0; j < width; ++j) x[i * width + j] += v[i * order + k] * along[j];
        }
      }
    }
  });
  c.set_output(0, CastTo(c, std::move(solutions), c.output_type(0)));
}

}  // namespace

void DefineLeastSquares(OpTable& ops) {
  for (const auto& [prefix, dtypes] : {std::pair("", "complex, half, "), std::pair("Batch", "")}) {
    ops
        .Define(absl::StrCat(
            prefix, "MatrixSolveLs(matrix: T, rhs: T, l2_regularizer: double) -> (output: T); T: {",
            dtypes, "float, double}; fast: bool = true"))
        .Shape(AllocateSolutions)
        .Heavy()
        .CpuFor<Complexes>(Solve<Complex128>)
        .Cpu(Solve<double>);
  }
}

}  // namespace headrace
