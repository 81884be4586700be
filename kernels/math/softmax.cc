// Softmax over the last dimension, and the losses built on it.
#include <algorithm>
#include <cmath>

#include "kernels/math/broadcast.h"
#include "kernels/math/elementwise.h"
#include "kernels/math/families.h"

namespace headrace {
namespace {

SoftmaxScale<float> SoftmaxRow(const float* x, float* y, int64_t n) {
  return BestVectorLoops().softmax(x, y, n);
}

SoftmaxScale<double> SoftmaxRow(const double* x, double* y, int64_t n) {
  SoftmaxScale<double> scale = {-INFINITY, 0};
  for (int64_t i = 0; i < n; ++i) scale.max = std::max(scale.max, x[i]);
  for (int64_t i = 0; i < n; ++i) {
    y[i] = std::exp(x[i] - scale.max);
    scale.sum += y[i];
  }
  for (int64_t i = 0; i < n; ++i) y[i] /= scale.sum;
  return scale;
}

// Writes the softmax of each row of `logits` to `out`, then calls finish(row number, the row's
// logits, its output, its scale). `out` must have rank 1 or more.
template <typename T, typename Finish>
void ForEachSoftmax(const Call& c, const Tensor& logits, Tensor& out, Finish finish) {
  const int64_t classes = out.dim(-1);
  if (classes == 0) return;
  const T* x = logits.flat<T>().data();
  T* y = out.mutable_flat<T>().data();
  const int64_t cost = 50 + classes * (std::is_same_v<T, float> ? 2 : 40);
  c.ParallelFor(out.num_elements() / classes, cost, [&](int64_t begin, int64_t end) {
    for (int64_t row = begin; row < end; ++row) {
      const int64_t at = row * classes;
      finish(row, x + at, std::span(y + at, classes), SoftmaxRow(x + at, y + at, classes));
    }
  });
}

template <typename T>
void LogSoftmax(Call& c) {
  ForEachSoftmax<T>(c, c.input(0), c.output(0),
                    [](int64_t /*row*/, const T* x, std::span<T> y, SoftmaxScale<T> scale) {
                      const T max = scale.max, log_sum = std::log(scale.sum);
#pragma omp simd
                      for (size_t i = 0; i < y.size(); ++i) y[i] = x[i] - max - log_sum;
                    });
}

void AllocateLosses(Call& c, const Shape& shape) {
  c.Allocate(0, {shape.dim(0)});
  c.Allocate(1, shape);
}

void AllocateDenseLosses(Call& c) {
  const Shape shape = BroadcastShapes(c.input(0).shape(), c.input(1).shape());
  Require(shape.rank() == 2, "Features and labels must broadcast to a matrix, not to ", shape);
  AllocateLosses(c, shape);
}

void AllocateSparseLosses(Call& c) {
  const Shape& shape = c.input(0).RequireRank(2, "features");
  const int64_t labels = c.input(1).RequireRank(1, "labels").dim(0);
  Require(labels == shape.dim(0), "There are ", labels, " labels for features of shape ", shape);
  Require(shape.dim(1) > 0, "There must be at least one class, but features has shape ", shape);
  AllocateLosses(c, shape);
}

using Copy = decltype([](auto x) { return x; });

template <typename T>
Tensor Stretched(const Call& c, const Tensor& x, const Shape& shape) {
  if (x.num_elements() == shape.num_elements()) return x;
  Tensor stretched(x.dtype(), shape);
  RunLoop(c, kLoop<Copy, T>, {&x}, stretched);
  return stretched;
}

template <typename T>
void DenseCrossEntropy(Call& c) {
  const Shape& shape = c.output(1).shape();
  const Tensor labels = Stretched<T>(c, c.input(1), shape);
  const std::span<T> losses = c.output<T>(0);
  std::ranges::fill(losses, 0);
  ForEachSoftmax<T>(c, Stretched<T>(c, c.input(0), shape), c.output(1),
                    [&](int64_t row, const T* x, std::span<T> gradient, SoftmaxScale<T> scale) {
                      const T* label = labels.raw<T>() + row * gradient.size();
                      const T max = scale.max, log_sum = std::log(scale.sum);
                      T loss = 0;
#pragma omp simd reduction(+ : loss)
                      for (size_t i = 0; i < gradient.size(); ++i) {
                        loss += label[i] * (log_sum - (x[i] - max));
                        gradient[i] -= label[i];
                      }
                      losses[row] = loss;
                    });
}

template <typename T>
void SparseCrossEntropy(Call& c) {
  const std::vector<int64_t> labels = c.input(1).ToInts();
  const std::span<T> losses = c.output<T>(0);
  ForEachSoftmax<T>(c, c.input(0), c.output(1),
                    [&](int64_t row, const T* x, std::span<T> gradient, SoftmaxScale<T> scale) {
                      const int64_t label = labels[row];
                      Require(0 <= label && label < std::ssize(gradient), "The label ", label,
                              " is outside the valid range of [0, ", gradient.size(), ")");
                      losses[row] = std::log(scale.sum) - (x[label] - scale.max);
                      gradient[label] -= 1;
                    });
}

}  // namespace

void DefineSoftmaxes(OpTable& ops) {
  ops.Define("Softmax(logits: T) -> (softmax: T); T: {floats}")
      .Shape({"same",
              [](Call& c) { c.AllocateReusing(0, c.input(0).RequireMinRank(1, "logits"), {0}); }})
      .Float16ViaFloat()
      .Cpu<Floats>([]<typename T>(Call& c) {
        ForEachSoftmax<T>(c, c.input(0), c.output(0), [](auto...) {});
      });
  ops.Define("LogSoftmax(logits: T) -> (logsoftmax: T); T: {floats}")
      .Shape({"same", [](Call& c) { c.Allocate(0, c.input(0).RequireMinRank(1, "logits")); }})
      .Float16ViaFloat()
      .Cpu<Floats>([]<typename T>(Call& c) { LogSoftmax<T>(c); });
  ops.Define(
         "SoftmaxCrossEntropyWithLogits(features: T, labels: T) -> (loss: T, backprop: T); "
         "T: {floats}")
      .Shape({"cross_entropy", AllocateDenseLosses})
      .Float16ViaFloat()
      .Cpu<Floats>([]<typename T>(Call& c) { DenseCrossEntropy<T>(c); });
  ops.Define(
         "SparseSoftmaxCrossEntropyWithLogits(features: T, labels: Tlabels) -> "
         "(loss: T, backprop: T); T: {floats}; Tlabels: {index} = int64")
      .Shape({"sparse_cross_entropy", AllocateSparseLosses})
      .Float16ViaFloat()
      .Cpu<Floats>([]<typename T>(Call& c) { SparseCrossEntropy<T>(c); });
}

}  // namespace headrace
