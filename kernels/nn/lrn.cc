// Local response normalization: each channel is divided by a power of its neighbours' energy.
#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/nn/nn.h"

namespace headrace::nn {
namespace {

class Normalization {
 public:
  explicit Normalization(const Call& c)
      : channels_(c.input(0).dim(3)),
        radius_(std::min(c.attr<int64_t>("depth_radius"), channels_)),
        bias_(c.attr<float>("bias")),
        alpha_(c.attr<float>("alpha")),
        beta_(c.attr<float>("beta")) {}

  // Calls visit(a pixel's offset, room for a value for each channel).
  void ForEachPixel(const Call& c, absl::FunctionRef<void(int64_t, float*)> visit) const {
    if (c.input(0).num_elements() == 0) return;
    c.ParallelFor(c.input(0).num_elements() / channels_, channels_ * (radius_ + 20),
                  [&](int64_t begin, int64_t end) {
                    std::vector<float> scratch(channels_);
                    for (int64_t i = begin; i < end; ++i) visit(i * channels_, scratch.data());
                  });
  }

  void Forward(const Call& c, const float* x, float* scratch, float* y) const {
    Norms(c, x, scratch, y);
    for (int64_t j = 0; j < channels_; ++j) y[j] = x[j] * InversePower(y[j]);
  }

  void Backward(const Call& c, const float* dy, const float* x, const float* y, float* scratch,
                float* dx) const {
    Norms(c, x, scratch, dx);
    for (int64_t j = 0; j < channels_; ++j) scratch[j] = dy[j] * y[j] / dx[j];
    std::vector<float> pull(channels_);
    SumNeighbours(c, scratch, pull.data());
    for (int64_t j = 0; j < channels_; ++j) {
      dx[j] = dy[j] * InversePower(dx[j]) - 2 * alpha_ * beta_ * x[j] * pull[j];
    }
  }

 private:
  void SumNeighbours(const Call& c, const float* x, float* __restrict sums) const {
    std::fill_n(sums, channels_, 0.0F);
    for (int64_t shift = -radius_; shift <= radius_; ++shift) {
      c.context().cancellation->ThrowIfCancelled();
      const int64_t end = std::min(channels_, channels_ - shift);
      for (int64_t j = std::max<int64_t>(0, -shift); j < end; ++j) sums[j] += x[j + shift];
    }
  }

  void Norms(const Call& c, const float* x, float* scratch, float* norms) const {
    for (int64_t j = 0; j < channels_; ++j) scratch[j] = x[j] * x[j];
    SumNeighbours(c, scratch, norms);
    for (int64_t j = 0; j < channels_; ++j) norms[j] = bias_ + alpha_ * norms[j];
  }

  float InversePower(float norm) const {
    if (beta_ == 0.5F) return 1 / std::sqrt(norm);
    if (beta_ == 0.75F) return 1 / (std::sqrt(norm) * std::sqrt(std::sqrt(norm)));
    return std::pow(norm, -beta_);
  }

  const int64_t channels_, radius_;
  const float bias_, alpha_, beta_;
};

void AllocateLikeInputs(Call& c) {
  const int64_t radius = c.attr<int64_t>("depth_radius");
  Require(0 <= radius && radius < std::numeric_limits<int32_t>::max(), "depth_radius ", radius,
          " is out of range");
  const Shape& shape = c.input(0).RequireRank(4, "The input");
  for (const Tensor& input : c.inputs()) {
    Require(input.shape() == shape, "The inputs have shapes ", shape, " and ", input.shape());
  }
  c.Allocate(0, shape);
}

}  // namespace

void DefineLrnOps(OpTable& ops) {
  const std::string attrs =
      " -> (output: T); depth_radius: int = 5; bias: float = 1.0; alpha: float = 1.0; "
      "beta: float = 0.5; T: {half, bfloat16, float} = float";
  ops.Define("LRN(input: T)" + attrs)
      .Shape({"same", AllocateLikeInputs})
      .Float16ViaFloat()
      .CpuFor<float>([](Call& c) {
        const Normalization lrn(c);
        lrn.ForEachPixel(c, [&](int64_t at, float* scratch) {
          lrn.Forward(c, &c.input<float>(0)[at], scratch, &c.output<float>(0)[at]);
        });
      });
  ops.Define("LRNGrad(input_grads: T, input_image: T, output_image: T)" + attrs)
      .Shape({"same", AllocateLikeInputs})
      .Float16ViaFloat()
      .CpuFor<float>([](Call& c) {
        const Normalization lrn(c);
        lrn.ForEachPixel(c, [&](int64_t at, float* scratch) {
          lrn.Backward(c, &c.input<float>(0)[at], &c.input<float>(1)[at], &c.input<float>(2)[at],
                       scratch, &c.output<float>(0)[at]);
        });
      });
}

}  // namespace headrace::nn
