// Ops that factor each matrix of a batch.
#include <algorithm>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/linalg/decompositions.h"
#include "kernels/linalg/families.h"
#include "kernels/math/cast.h"

namespace headrace {
namespace {

using Real = Decompositions<double>;
using Complex = Decompositions<Complex128>;
template <typename T>
using Decomposition = void (*)(const Factoring<T>&);

struct Sizes {
  explicit Sizes(const Call& c)
      : rows(c.input(0).RequireMinRank(2, "input").dim(-2)),
        columns(c.input(0).dim(-1)),
        least(std::min(rows, columns)),
        full(c.node().attrs.GetOr("full_matrices", false)),
        vectors(c.node().attrs.GetOr("compute_uv", c.node().attrs.GetOr("compute_v", true))) {}

  void RequireSquare() const {
    Require(rows == columns, "The matrices must be square, but are ", rows, " by ", columns);
  }

  int64_t rows;
  int64_t columns;
  int64_t least;
  bool full;
  bool vectors;
};

// The shapes of one matrix's results. An op's further outputs are scalar zeros.
using Layout = std::vector<Shape> (*)(const Sizes&);

std::vector<Shape> QrLayout(const Sizes& s) {
  const int64_t inner = s.full ? s.rows : s.least;
  return {Shape{s.rows, inner}, Shape{inner, s.columns}};
}

std::vector<Shape> SvdLayout(const Sizes& s) {
  if (!s.vectors) return {Shape{s.least}};
  return {Shape{s.least}, Shape{s.rows, s.full ? s.rows : s.least},
          Shape{s.columns, s.full ? s.columns : s.least}};
}

std::vector<Shape> EigLayout(const Sizes& s) {
  s.RequireSquare();
  if (!s.vectors) return {Shape{s.rows}};
  return {Shape{s.rows}, Shape{s.rows, s.rows}};
}

std::vector<Shape> LuLayout(const Sizes& s) {
  s.RequireSquare();
  return {Shape{s.rows, s.rows}, Shape{s.rows}};
}

// Of an empty matrix's results, only the full unitary factors have elements.
template <typename T>
void SetIdentities(Tensor& zeros) {
  if (zeros.num_elements() == 0) return;
  const int64_t order = zeros.dim(-1);
  for (int64_t row = 0; row < zeros.num_elements() / order; ++row) {
    zeros.mutable_raw<T>()[row * order + row % order] = 1;
  }
}

template <typename T>
void FactorEach(Call& c, Layout layout, Decomposition<T> decompose) {
  const Sizes sizes(c);
  const std::vector<Shape> shapes = layout(sizes);
  const Tensor input = CastTo(c, c.input(0), kDTypeOf<T>);
  const Shape batch = input.shape().Sub(0, input.rank() - 2);
  std::vector<Tensor> results(c.num_outputs(), Tensor::Zeros(kDTypeOf<T>, {}));
  for (size_t i = 0; i < shapes.size(); ++i) {
    Shape shape = batch;
    shape.Append(shapes[i]);
    results[i] = Tensor::Zeros(kDTypeOf<T>, std::move(shape));
    if (sizes.least == 0) SetIdentities<T>(results[i]);
  }
  const int64_t size = sizes.rows * sizes.columns;
  const int64_t count = size == 0 ? 0 : batch.num_elements();
  const int64_t cost =
      1000 + std::min<int64_t>(size, 1 << 20) * std::min<int64_t>(sizes.least, 1000);
  c.ParallelFor(count, cost, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      c.context().cancellation->ThrowIfCancelled();
      Factoring<T> problem = {.rows = sizes.rows,
                              .columns = sizes.columns,
                              .full = sizes.full,
                              .vectors = sizes.vectors,
                              .matrix = input.raw<T>() + i * size};
      for (size_t j = 0; j < shapes.size(); ++j) {
        problem.results[j] = results[j].mutable_raw<T>() + i * shapes[j].num_elements();
      }
      decompose(problem);
    }
  });
  for (int i = 0; i < c.num_outputs(); ++i) {
    c.set_output(i, CastTo(c, results[i], c.output_type(i)));
  }
}

// Also defines the op's old spelling, with `batch_dtypes`, if it has one.
template <Layout kLayout, Decomposition<double> kReal, Decomposition<Complex128> kComplex>
void Define(OpTable& ops, std::string_view head, std::string_view batch_dtypes = "",
            std::string_view tail = "") {
  const auto define = [&](std::string_view prefix, std::string_view dtypes) {
    ops.Define(absl::StrCat(prefix, head, "; T: {", dtypes, "}", tail))
        .Heavy()
        .template CpuFor<Complexes>([](Call& c) { FactorEach(c, kLayout, kComplex); })
        .Cpu([](Call& c) { FactorEach(c, kLayout, kReal); });
  };
  define("", "complex, half, float, double");
  if (!batch_dtypes.empty()) define("Batch", batch_dtypes);
}

}  // namespace

void DefineDecompositionOps(OpTable& ops) {
  Define<QrLayout, Real::Qr, Complex::Qr>(
      ops, "Qr(input: T) -> (q: T, r: T); full_matrices: bool = false");
  Define<SvdLayout, Real::Svd, Complex::Svd>(
      ops,
      "Svd(input: T) -> (s: T, u: T, v: T); compute_uv: bool = true; full_matrices: bool = false",
      "complex, float, double");
  Define<EigLayout, Real::SelfAdjointEig, Complex::SelfAdjointEig>(
      ops, "SelfAdjointEigV2(input: T) -> (e: T, v: T); compute_v: bool = true", "float, double");
  Define<LuLayout, Real::Lu, Complex::Lu>(ops, "Lu(input: T) -> (lu: T, p: output_idx_type)", "",
                                          "; output_idx_type: {index} = int32");
}

}  // namespace headrace
