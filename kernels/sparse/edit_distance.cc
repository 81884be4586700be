// Levenshtein distances between the sequences along the last dimension of two sparse tensors.
#include <algorithm>
#include <map>
#include <numeric>

#include "kernels/core/op_table.h"
#include "kernels/sparse/sparse.h"
#include "kernels/sparse/sparse_tensor.h"

namespace headrace {
namespace {

// Positions among the values of the hypotheses and of the truths.
struct Pair {
  std::vector<int64_t> hypothesis;
  std::vector<int64_t> truth;
};

using Equal = bool (*)(const Tensor&, int64_t, const Tensor&, int64_t);

Equal EqualityOf(DType dtype) {
  Equal equal = nullptr;
  Dispatch<Numbers, Float16s, bool, std::string>(dtype, [&]<typename T>() {
    equal = [](const Tensor& a, int64_t i, const Tensor& b, int64_t j) {
      return static_cast<Widened<T>>(a.raw<T>()[i]) == static_cast<Widened<T>>(b.raw<T>()[j]);
    };
  });
  return equal;
}

int64_t Distance(const Call& c, const Pair& pair, Equal equal) {
  // From the hypothesis so far to each beginning of the truth.
  std::vector<int64_t> distances(pair.truth.size() + 1);
  std::iota(distances.begin(), distances.end(), 0);
  for (const int64_t i : pair.hypothesis) {
    c.context().cancellation->ThrowIfCancelled();
    int64_t diagonal = distances[0]++;
    for (size_t j = 0; j < pair.truth.size(); ++j) {
      const int64_t replaced = diagonal + !equal(c.input(1), i, c.input(4), pair.truth[j]);
      diagonal = distances[j + 1];
      distances[j + 1] = std::min({replaced, diagonal + 1, distances[j] + 1});
    }
  }
  return distances.back();
}

void EditDistance(Call& c) {
  const SparseTensor hypotheses(c, 0), truths(c, 3);
  const int64_t rank = truths.rank();
  Require(rank >= 2 && hypotheses.rank() == rank,
          "hypothesis and truth must have one rank of at least 2, but have the shapes ",
          PointText{hypotheses.shape}, " and ", PointText{truths.shape});
  Shape shape;
  for (int64_t axis = 0; axis < rank - 1; ++axis) {
    shape.Append(std::max(hypotheses.shape[axis], truths.shape[axis]));
  }
  std::map<int64_t, Pair> pairs;
  for (int64_t i = 0; i < hypotheses.size(); ++i) {
    pairs[FlatIndex(hypotheses.points[i].first(rank - 1), shape)].hypothesis.push_back(i);
  }
  for (int64_t i = 0; i < truths.size(); ++i) {
    pairs[FlatIndex(truths.points[i].first(rank - 1), shape)].truth.push_back(i);
  }
  const Equal equal = EqualityOf(c.input(1).dtype());
  const bool normalize = c.attr<bool>("normalize");
  c.set_output(0, Tensor::Zeros(DType::kFloat, shape));
  for (const auto& [position, pair] : pairs) {
    // Dividing by an empty truth gives infinity.
    c.output<float>(0)[position] = static_cast<float>(Distance(c, pair, equal)) /
                                   (normalize ? static_cast<float>(pair.truth.size()) : 1);
  }
}

}  // namespace

void DefineEditDistanceOps(OpTable& ops) {
  ops.Define(
         "EditDistance(hypothesis_indices: int64, hypothesis_values: T, hypothesis_shape: int64, "
         "truth_indices: int64, truth_values: T, truth_shape: int64) -> (output: float); "
         "normalize: bool = true; T: type")
      .Heavy()
      .CpuFor<Numbers, Float16s, bool, std::string>(EditDistance);
}

}  // namespace headrace
