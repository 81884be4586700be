// Batch norm by given statistics as the first TensorFlow spelt it, which the frozen Inception
// graphs still use.
#include <cmath>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/nn/nn.h"

namespace headrace::nn {
namespace {

// Checks that the inputs 1 to `last` have a value for each channel of input 0, and returns what
// each channel is multiplied by. Input 2 is the variance and input `last` the scale.
template <typename T>
std::vector<T> Gains(const Call& c, int last) {
  const Shape expected = {c.input(0).RequireRank(4, "t").dim(3)};
  for (int i = 1; i <= last; ++i) {
    Require(c.input(i).shape() == expected, c.node().op->signature.inputs[i].name,
            " must have shape ", expected, " but has ", c.input(i).shape());
  }
  const T epsilon = c.attr<float>("variance_epsilon");
  const bool scaled = c.attr<bool>("scale_after_normalization");
  std::vector<T> gains(expected.dim(0));
  for (size_t j = 0; j < gains.size(); ++j) {
    gains[j] = (scaled ? c.input<T>(last)[j] : 1) / std::sqrt(c.input<T>(2)[j] + epsilon);
  }
  return gains;
}

constexpr auto kNormalize = []<typename T>(Call& c) {
  const std::vector<T> gains = Gains<T>(c, 4);
  const std::span<const T> x = c.input<T>(0), mean = c.input<T>(1), offset = c.input<T>(3);
  const std::span<T> y = c.output<T>(0);
  const int64_t channels = std::ssize(gains);
  if (x.empty()) return;
  c.ParallelFor(std::ssize(x) / channels, channels, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin * channels; i < end * channels; i += channels) {
      for (int64_t j = 0; j < channels; ++j) y[i + j] = (x[i + j] - mean[j]) * gains[j] + offset[j];
    }
  });
};

constexpr auto kGradient = []<typename T>(Call& c) {
  const std::vector<T> gains = Gains<T>(c, 3);
  Require(c.input(4).shape() == c.input(0).shape(), "backprop has shape ", c.input(4).shape(),
          " but t has shape ", c.input(0).shape());
  const std::span<const T> x = c.input<T>(0), mean = c.input<T>(1), dy = c.input<T>(4);
  const std::span<T> dx = c.Allocate<T>(0, c.input(0).shape());
  std::vector<double> sums(gains.size()), moments(gains.size());
  for (size_t i = 0; i < x.size(); i += gains.size()) {
    for (size_t j = 0; j < gains.size(); ++j) {
      dx[i + j] = dy[i + j] * gains[j];
      sums[j] += dy[i + j];
      moments[j] += dy[i + j] * (x[i + j] - mean[j]);
    }
  }
  for (int i = 1; i <= 4; ++i) c.Allocate(i, c.input(1).shape());
  const bool scaled = c.attr<bool>("scale_after_normalization");
  for (size_t j = 0; j < gains.size(); ++j) {
    const double variance = c.input<T>(2)[j] + c.attr<float>("variance_epsilon");
    c.output<T>(1)[j] = -sums[j] * gains[j];
    c.output<T>(2)[j] = -moments[j] * gains[j] / (2 * variance);
    c.output<T>(3)[j] = sums[j];
    c.output<T>(4)[j] = scaled ? moments[j] / std::sqrt(variance) : 0;
  }
};

}  // namespace

void DefineGlobalNormalizationOps(OpTable& ops) {
  const std::string attrs =
      "; T: {number}; variance_epsilon: float; scale_after_normalization: bool";
  ops.Define(
         "BatchNormWithGlobalNormalization(t: T, m: T, v: T, beta: T, gamma: T) -> (result: T)" +
         attrs)
      .Shape(kElementwise)
      .Float16ViaFloat()
      .Cpu<Floats>(kNormalize);
  ops.Define(
         "BatchNormWithGlobalNormalizationGrad(t: T, m: T, v: T, gamma: T, backprop: T) "
         "-> (dx: T, dm: T, dv: T, db: T, dg: T)" +
         attrs)
      .Float16ViaFloat()
      .Cpu<Floats>(kGradient);
}

}  // namespace headrace::nn
