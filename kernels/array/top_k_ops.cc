// Ops that rank the elements of each row. A NaN ranks above every number.

#include <bit>
#include <cmath>
#include <limits>

#include "kernels/array/gather.h"
#include "kernels/array/int_inputs.h"
#include "kernels/array/op_groups.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

// An integer that is ordered as the value is, so that one selection routine serves all dtypes.
template <typename T>
int64_t OrderKey(T x) {
  constexpr int64_t kMax = std::numeric_limits<int64_t>::max();
  if constexpr (std::is_same_v<T, uint64_t>) {
    return static_cast<int64_t>(x) ^ ~kMax;
  } else if constexpr (std::is_integral_v<T>) {
    return x;
  } else {
    const double value = static_cast<Widened<T>>(x);
    const auto bits = std::bit_cast<int64_t>(value + 0.0);  // Adding zero turns -0 into 0.
    return std::isnan(value) ? kMax : bits ^ (bits >> 63 & kMax);
  }
}

struct Candidate {
  // The better one comes first: the larger, and of equals the earlier.
  bool operator<(const Candidate& other) const {
    return key > other.key || (key == other.key && index < other.index);
  }

  int64_t key;
  int64_t index;
};

// Finds the best elements of rows. Not thread-safe.
class Selector {
 public:
  explicit Selector(const Tensor& input) : input_(input), keys_(input.dim(-1)) {}

  // The best k of a row, for 1 <= k < width, as a heap with the worst on top. That is the order in
  // which TensorFlow gives results that need not be sorted.
  std::span<Candidate> BestAsHeap(int64_t row, int64_t k) {
    Load(row, k + 1);
    std::make_heap(best_.begin(), best_.end());
    std::pop_heap(best_.begin(), best_.end());
    best_.pop_back();
    for (int64_t i = k + 1; i < std::ssize(keys_); ++i) {
      if (keys_[i] <= best_.front().key) continue;
      std::pop_heap(best_.begin(), best_.end());
      best_.back() = {keys_[i], i};
      std::push_heap(best_.begin(), best_.end());
    }
    return best_;
  }

  // The best k of a row, for 1 <= k <= width, in linear time. The worst of them is last.
  std::span<Candidate> Best(int64_t row, int64_t k) {
    const int64_t width = std::ssize(keys_);
    Load(row, k);
    // Candidates collect until there are twice too many, and each cull raises the bar.
    int64_t bar = Cull(k);
    for (int64_t i = k; i < width; ++i) {
      if (keys_[i] <= bar) continue;
      best_.push_back({keys_[i], i});
      if (std::ssize(best_) == 2 * k) bar = Cull(k);
    }
    Cull(k);
    return best_;
  }

 private:
  // Reads a row and makes its first `count` elements the candidates.
  void Load(int64_t row, int64_t count) {
    Dispatch<Reals, Float16s>(input_.dtype(), [&]<typename T>() {
      const std::span<const T> values(input_.raw<T>() + row * keys_.size(), keys_.size());
      std::ranges::transform(values, keys_.data(), [](T x) { return OrderKey(x); });
    });
    best_.resize(count);
    for (int64_t i = 0; i < count; ++i) best_[i] = {keys_[i], i};
  }

  // Keeps the best k and returns the key of the worst of them.
  int64_t Cull(int64_t k) {
    std::nth_element(best_.begin(), best_.begin() + (k - 1), best_.end());
    best_.resize(k);
    return best_.back().key;
  }

  const Tensor& input_;
  std::vector<int64_t> keys_;
  std::vector<Candidate> best_;
};

constexpr int64_t kCyclesPerElement = 8;

void TopK(Call& c) {
  const Tensor& input = c.input(0);
  const int64_t k = c.num_inputs() > 1 ? c.ScalarInt(1) : c.attr<int64_t>("k");
  Shape shape = input.RequireMinRank(1, "input");
  const int64_t width = shape.dim(-1);
  Require(0 <= k && k <= width, "k = ", k, " is not in [0, ", width, "]");
  const bool sorted = c.attr<bool>("sorted") || k == width;
  shape.set_dim(-1, k);
  Tensor indices(DType::kInt64, shape);
  const std::span<int64_t> out = indices.mutable_flat<int64_t>();
  const int64_t rows = k == 0 ? 0 : shape.num_elements() / k;
  c.ParallelFor(rows, width * kCyclesPerElement, [&](int64_t begin, int64_t end) {
    Selector selector(input);
    for (int64_t row = begin; row < end; ++row) {
      const std::span<Candidate> best =
          sorted ? selector.Best(row, k) : selector.BestAsHeap(row, k);
      if (sorted) std::sort(best.begin(), best.end());
      for (int64_t i = 0; i < k; ++i) out[row * k + i] = best[i].index;
    }
  });
  c.set_output(0, Gather(c, input, indices, -1, input.rank() - 1));
  c.set_output(1, MakeIntTensor(c.output_type(1), std::move(shape), out));
}

void NthElement(Call& c) {
  const Tensor& input = c.input(0);
  const int64_t n = c.ScalarInt(1);
  const int64_t width = input.RequireMinRank(1, "input").dim(-1);
  Require(0 <= n && n < width, "n = ", n, " is not in [0, ", width, ")");
  const int64_t k = c.attr<bool>("reverse") ? n + 1 : width - n;
  Tensor indices(DType::kInt64, input.shape().Sub(0, input.rank() - 1));
  const std::span<int64_t> out = indices.mutable_flat<int64_t>();
  c.ParallelFor(std::ssize(out), width * kCyclesPerElement, [&](int64_t begin, int64_t end) {
    Selector selector(input);
    for (int64_t row = begin; row < end; ++row) out[row] = selector.Best(row, k).back().index;
  });
  c.set_output(0, Gather(c, input, indices, -1, input.rank() - 1));
}

void InTopKShape(Call& c) {
  const int64_t rows = c.input(0).RequireRank(2, "predictions").dim(0);
  Require(c.input(1).shape() == Shape{rows}, "targets has shape ", c.input(1).shape(),
          " for predictions of shape ", c.input(0).shape());
  c.Allocate(0, {rows});
}

// False for a target that is out of range, and for a row that is not all finite.
void InTopK(Call& c) {
  const int64_t k = c.num_inputs() > 2 ? c.ScalarInt(2) : c.attr<int64_t>("k");
  const Tensor targets = WidenToInt64(c.input(1));
  const int64_t classes = c.input(0).dim(1);
  const std::span<bool> out = c.output<bool>(0);
  c.ParallelFor(std::ssize(out), 2 * classes, [&](int64_t begin, int64_t end) {
    for (int64_t row = begin; row < end; ++row) {
      const int64_t target = targets.raw<int64_t>()[row];
      out[row] = false;
      if (target < 0 || target >= classes) continue;
      const std::span<const float> scores = c.input<float>(0).subspan(row * classes, classes);
      int64_t better = 0;
      bool finite = true;
      for (const float score : scores) {
        better += score > scores[target];
        finite &= std::isfinite(score);
      }
      out[row] = finite && better < k;
    }
  });
}

}  // namespace

void DefineTopKOps(OpTable& ops) {
  ops.Define(
         "TopK(input: T) -> (values: T, indices: int32); k: int >= 0; sorted: bool = true; "
         "T: {real}")
      .Shape({"top_k"})
      .Cpu(TopK);
  ops.Define(
         "TopKV2(input: T, k: Tk) -> (values: T, indices: index_type); sorted: bool = true; "
         "T: {real}; Tk: {index, int16} = int32; index_type: {index, int16} = int32")
      .Shape({"top_k"})
      .Cpu(TopK);
  ops.Define("NthElement(input: T, n: int32) -> (values: T); reverse: bool = false; T: {real}")
      .Cpu(NthElement);
  ops.Define(
         "InTopK(predictions: float, targets: T) -> (precision: bool); k: int; "
         "T: {index} = int32")
      .Shape(InTopKShape)
      .Cpu(InTopK);
  ops.Define(
         "InTopKV2(predictions: float, targets: T, k: T) -> (precision: bool); "
         "T: {index} = int32")
      .Shape(InTopKShape)
      .Cpu(InTopK);
}

}  // namespace headrace
