// Element-wise ops on two sparse tensors, each in row-major order.
#include <algorithm>
#include <array>
#include <cmath>

#include "kernels/array/concat.h"
#include "kernels/core/op_table.h"
#include "kernels/sparse/sparse.h"
#include "kernels/sparse/sparse_tensor.h"

namespace headrace {
namespace {

// The points that either operand has. Entry i is entry a[i] of the first and b[i] of the second,
// and one of the two may be kNoRow.
struct Union {
  std::vector<int64_t> a;
  std::vector<int64_t> b;
};

// Sets output 0 to the union of the inputs 0 to 2 and 3 to 5, and output 1 to the first one's
// values there.
Union OutputUnion(Call& c) {
  const SparseTensor a(c, 0);
  const SparseTensor b(c, 3);
  Require(a.rank() > 0, "The operands must not be scalars");
  Require(std::ranges::equal(a.shape, b.shape), "The operands have the different shapes ",
          PointText{a.shape}, " and ", PointText{b.shape});
  Union both;
  std::vector<int64_t> rows;
  for (int64_t i = 0, j = 0; i < a.size() || j < b.size();) {
    const int order = i == a.size()   ? 1
                      : j == b.size() ? -1
                                      : ComparePoints(a.points[i], b.points[j]);
    rows.push_back(order <= 0 ? i : a.size() + j);
    both.a.push_back(order <= 0 ? i++ : kNoRow);
    both.b.push_back(order >= 0 ? j++ : kNoRow);
  }
  c.set_output(0, SelectRows(Concat(std::array{a.indices, b.indices}, 0), rows));
  c.set_output(1, SelectRows(a.values, both.a));
  return both;
}

void SparseAdd(Call& c) {
  c.input(6).RequireRank(0, "thresh");
  double threshold = 0;
  Dispatch<Reals, Float16s>(c.input(6).dtype(), [&]<typename T>() { threshold = c.Scalar<T>(6); });
  const Union both = OutputUnion(c);
  std::vector<int64_t> kept;
  Dispatch<Floats, SignedInts, Complexes>(c.output_type(1), [&]<typename T>() {
    T* const sum = c.output(1).mutable_raw<T>();
    const T* const b = c.input(4).raw<T>();
    for (int64_t i = 0; i < std::ssize(both.a); ++i) {
      if (both.b[i] != kNoRow) sum[i] += b[both.b[i]];
      using Magnitude = std::conditional_t<kIsComplex<T>, T, double>;
      // The threshold applies only where two values met.
      if (both.a[i] == kNoRow || both.b[i] == kNoRow ||
          std::abs(static_cast<Magnitude>(sum[i])) >= threshold) {
        kept.push_back(i);
      }
    }
  });
  if (kept.size() < both.a.size()) {
    for (const int i : {0, 1}) c.set_output(i, SelectRows(c.output(i), kept));
  }
  c.set_output(2, c.input(2));
}

void SparseAddGrad(Call& c) {
  const Tensor& gradient = c.input(0);
  const Points sum(c.input(3));
  Require(gradient.shape() == Shape{sum.size()}, "The sum has ", sum.size(),
          " entries but its gradient has shape ", gradient.shape());
  for (const int operand : {0, 1}) {
    const Points points(c.input(1 + operand));
    Require(points.rank() == sum.rank(), "An operand has rank ", points.rank(),
            " but the sum has rank ", sum.rank());
    std::vector<int64_t> sources(points.size(), kNoRow);
    for (int64_t i = 0, k = 0; i < points.size() && k < sum.size();) {
      const int order = ComparePoints(points[i], sum[k]);
      if (order == 0) sources[i] = k;
      i += order <= 0;
      k += order >= 0;
    }
    c.set_output(operand, SelectRows(gradient, sources));
  }
}

template <bool kMaximum>
void SparseExtremum(Call& c) {
  const Tensor others = SelectRows(c.input(4), OutputUnion(c).b);
  Dispatch<Reals>(others.dtype(), [&]<typename T>() {
    T* const a = c.output(1).mutable_raw<T>();
    const T* const b = others.raw<T>();
    for (int64_t i = 0; i < others.num_elements(); ++i) {
      if ((kMaximum ? b[i] > a[i] : b[i] < a[i]) || std::isnan(b[i])) a[i] = b[i];
    }
  });
}

}  // namespace

void DefineSparseMergeOps(OpTable& ops) {
  const std::string_view operands =
      "(a_indices: int64, a_values: T, a_shape: int64, b_indices: int64, b_values: T, "
      "b_shape: int64";
  ops.Define(absl::StrCat("SparseAdd", operands,
                          ", thresh: Treal) -> (sum_indices: int64, sum_values: T, "
                          "sum_shape: int64); T: {number}; Treal: {real}"))
      .CpuFor<Floats, SignedInts, Complexes>(SparseAdd);
  ops.Define(
         "SparseAddGrad(backprop_val_grad: T, a_indices: int64, b_indices: int64, "
         "sum_indices: int64) -> (a_val_grad: T, b_val_grad: T); T: {number}")
      .CpuFor<Floats, SignedInts, Complexes>(SparseAddGrad);
  const std::string_view results = ") -> (output_indices: int64, output_values: T); ";
  ops.Define(absl::StrCat("SparseSparseMaximum", operands, results, "T: {real}"))
      .Float16ViaFloat()
      .CpuFor<Reals>(SparseExtremum<true>);
  ops.Define(absl::StrCat("SparseSparseMinimum", operands, results, "T: {number}"))
      .Float16ViaFloat()
      .CpuFor<Reals>(SparseExtremum<false>);
}

}  // namespace headrace
