// FusedBatchNorm and its gradient. Both see their input as a matrix with a column for each channel.
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/nn/nn.h"
#include "kernels/nn/window.h"

namespace headrace::nn {
namespace {

Tensor ReadImages(const Call& c, const Layout& layout, int i) {
  Require(c.input(i).rank() == 4 || c.input(i).rank() == 5, c.node().op->signature.inputs[i].name,
          " must have rank 4 or 5 but has shape ", c.input(i).shape());
  return layout.ToChannelsLast(c, c.input(i));
}

const float* ReadPerChannel(const Call& c, int i, int64_t channels) {
  Require(c.input(i).shape() == Shape{channels}, c.node().op->signature.inputs[i].name,
          " must have one value for each of the ", channels, " channels but has shape ",
          c.input(i).shape());
  return c.input<float>(i).data();
}

int64_t Rows(const Tensor& x) { return x.shape().Product(0, x.rank() - 1); }

// For each channel, the sum of term(element's index, channel). The order of the additions does not
// depend on the number of threads.
template <typename Term>
std::vector<double> SumPerChannel(const Call& c, const Tensor& x, Term term) {
  constexpr int64_t kMaxParts = 32;
  const int64_t channels = x.dim(-1), rows = Rows(x), parts = std::min(kMaxParts, rows / 64 + 1);
  std::vector<double> sums(parts * channels);
  if (channels == 0) return sums;
  c.ParallelFor(parts, x.num_elements() / parts, [&](int64_t begin, int64_t end) {
    for (int64_t part = begin; part < end; ++part) {
      double* __restrict const sum = &sums[part * channels];
      for (int64_t row = rows * part / parts; row < rows * (part + 1) / parts; ++row) {
        for (int64_t j = 0; j < channels; ++j) sum[j] += term(row * channels + j, j);
      }
    }
  });
  for (int64_t i = channels; i < std::ssize(sums); ++i) sums[i % channels] += sums[i];
  sums.resize(channels);
  return sums;
}

// Sets output 0, which is shaped like `x`, to value(element's index, channel).
template <typename Value>
void SetImages(Call& c, const Layout& layout, const Tensor& x, Value value) {
  Tensor y(DType::kFloat, x.shape());
  const int64_t channels = x.dim(-1);
  c.ParallelFor(channels == 0 ? 0 : Rows(x), channels, [&](int64_t begin, int64_t end) {
    for (int64_t row = begin; row < end; ++row) {
      float* __restrict const out = y.mutable_raw<float>() + row * channels;
      for (int64_t j = 0; j < channels; ++j) out[j] = value(row * channels + j, j);
    }
  });
  c.set_output(0, layout.FromChannelsLast(c, std::move(y)));
}

std::vector<float> Divide(const std::vector<double>& sums, int64_t count) {
  std::vector<float> means(sums.size());
  for (size_t j = 0; j < sums.size(); ++j) means[j] = sums[j] / static_cast<double>(count);
  return means;
}

// Outputs 3 and 4 become the batch's mean and variance, and 1 and 2 their running averages.
void SetBatchStatistics(Call& c, const Tensor& images) {
  const int64_t channels = images.dim(-1), rows = Rows(images);
  const float* const x = images.raw<float>();
  const std::vector<float> mean =
      Divide(SumPerChannel(c, images, [x](int64_t i, int64_t) { return x[i]; }), rows);
  const auto square = [x, m = mean.data()](int64_t i, int64_t j) {
    return (x[i] - m[j]) * (x[i] - m[j]);
  };
  const std::vector<double> squares = SumPerChannel(c, images, square);
  c.set_output(3, Tensor::Vector(mean));
  c.set_output(4, Tensor::Vector(Divide(squares, rows)));

  const float weight = c.attr<float>("exponential_avg_factor");
  const auto blend = [&](int output, int input, std::vector<float> fresh) {
    c.input(input).RequireRank(1, "The estimated mean and variance");
    if (weight != 1) {
      const float* const old = ReadPerChannel(c, input, channels);
      for (int64_t j = 0; j < channels; ++j) fresh[j] = (1 - weight) * old[j] + weight * fresh[j];
    }
    c.set_output(output, Tensor::Vector(fresh));
  };
  blend(1, 3, mean);
  blend(2, 4, Divide(squares, rows > 1 ? rows - 1 : rows));
}

void BatchNorm(Call& c) {
  const Layout layout(c.node());
  const Tensor images = ReadImages(c, layout, 0);
  const int64_t channels = images.dim(-1);
  const float *const scale = ReadPerChannel(c, 1, channels), *const offset =
                                                                 ReadPerChannel(c, 2, channels);
  if (c.attr<bool>("is_training")) {
    SetBatchStatistics(c, images);
  } else {
    for (const int i : {3, 4}) {
      ReadPerChannel(c, i, channels);
      c.set_output(i - 2, c.input(i));
      c.set_output(i, c.input(i));
    }
  }
  if (c.num_outputs() > 5) c.set_output(5, Tensor::Scalar(0.0F));

  const float *const x = images.raw<float>(), *const mean = c.output(3).raw<float>();
  const float epsilon = c.attr<float>("epsilon");
  std::vector<float> gain(channels);
  for (int64_t j = 0; j < channels; ++j) {
    gain[j] = scale[j] / std::sqrt(c.output(4).raw<float>()[j] + epsilon);
  }
  SetImages(c, layout, images, [=, gain = gain.data()](int64_t i, int64_t j) {
    return (x[i] - mean[j]) * gain[j] + offset[j];
  });
}

void BatchNormGrad(Call& c) {
  const Layout layout(c.node());
  const Tensor gradient = ReadImages(c, layout, 0), images = ReadImages(c, layout, 1);
  Require(gradient.shape() == images.shape(), "y_backprop has shape ", c.input(0).shape(),
          " but x has shape ", c.input(1).shape());
  const int64_t channels = images.dim(-1);
  const float *const scale = ReadPerChannel(c, 2, channels),
                     *const mean = ReadPerChannel(c, 3, channels),
                     *const variance = ReadPerChannel(c, 4, channels);
  const float *const dy = gradient.raw<float>(), *const x = images.raw<float>();
  const std::vector<double> sums =
      SumPerChannel(c, images, [=](int64_t i, int64_t) { return dy[i]; });
  const std::vector<double> moments =
      SumPerChannel(c, images, [=](int64_t i, int64_t j) { return dy[i] * (x[i] - mean[j]); });

  const std::span<float> d_scale = c.Allocate<float>(1, {channels});
  c.set_output(2, Tensor::Vector(Divide(sums, 1)));
  for (const int i : {3, 4}) c.Allocate(i, {0});
  // In training the statistics depend on x too, which takes a line off the gradient.
  const std::vector<float> level = Divide(sums, Rows(images));
  std::vector<float> gain(channels), slope = Divide(moments, Rows(images));
  const float epsilon = c.attr<float>("epsilon");
  for (int64_t j = 0; j < channels; ++j) {
    const float inverse = 1 / std::sqrt(variance[j] + epsilon);
    d_scale[j] = moments[j] * inverse;
    gain[j] = scale[j] * inverse;
    slope[j] *= inverse * inverse;
  }
  const float *const g = gain.data(), *const l = level.data(), *const s = slope.data();
  if (c.attr<bool>("is_training")) {
    SetImages(c, layout, images, [=](int64_t i, int64_t j) {
      return g[j] * (dy[i] - l[j] - (x[i] - mean[j]) * s[j]);
    });
  } else {
    SetImages(c, layout, images, [=](int64_t i, int64_t j) { return g[j] * dy[i]; });
  }
}

}  // namespace

void DefineBatchNormOps(OpTable& ops) {
  const auto define = [&](KernelFunction kernel, const std::string& head, bool volumetric) {
    ops.Define(absl::StrCat(head, "; epsilon: float = 1e-04",
                            kernel == BatchNorm ? "; exponential_avg_factor: float = 1.0" : "",
                            "; data_format: {'NHWC', 'NCHW'",
                            volumetric ? ", 'NDHWC', 'NCDHW'" : "",
                            "} = 'NHWC'; is_training: bool = true"))
        .Float16ViaFloat()
        .CpuFor<float>(kernel);
  };
  define(BatchNorm,
         "FusedBatchNorm(x: T, scale: T, offset: T, mean: T, variance: T) -> (y: T, batch_mean: T, "
         "batch_variance: T, reserve_space_1: T, reserve_space_2: T); T: {float}",
         false);
  const std::string forward =
      "(x: T, scale: U, offset: U, mean: U, variance: U) -> (y: T, batch_mean: U, "
      "batch_variance: U, reserve_space_1: U, reserve_space_2: U";
  const std::string types = "); T: {half, bfloat16, float}; U: ";
  define(BatchNorm, "FusedBatchNormV2" + forward + types + "{float}", false);
  define(BatchNorm,
         "FusedBatchNormV3" + forward + ", reserve_space_3: U" + types + "{bfloat16, float}", true);

  define(BatchNormGrad,
         "FusedBatchNormGrad(y_backprop: T, x: T, scale: T, reserve_space_1: T, "
         "reserve_space_2: T) -> (x_backprop: T, scale_backprop: T, offset_backprop: T, "
         "reserve_space_3: T, reserve_space_4: T); T: {float}",
         false);
  const std::string inputs =
      "(y_backprop: T, x: T, scale: float, reserve_space_1: U, reserve_space_2: U";
  const std::string outputs = ") -> (x_backprop: T, scale_backprop: U, offset_backprop: U, ";
  define(BatchNormGrad,
         absl::StrCat("FusedBatchNormGradV2", inputs, outputs,
                      "reserve_space_3: U, reserve_space_4: U", types, "{float}"),
         false);
  define(BatchNormGrad,
         absl::StrCat("FusedBatchNormGradV3", inputs, ", reserve_space_3: U", outputs,
                      "reserve_space_4: U, reserve_space_5: U", types, "{float}"),
         true);
}

}  // namespace headrace::nn
