// Normal distributions truncated to any interval, by the rejection samplers of Robert, "Simulation
// of truncated normal variables". The outputs share one stream, as they do in TensorFlow when it
// has one thread.
#include <cmath>
#include <utility>

#include "kernels/core/op_table.h"
#include "kernels/random/families.h"
#include "kernels/random/parameters.h"
#include "kernels/random/seeding.h"
#include "kernels/random/variates.h"

namespace headrace {
namespace {

constexpr int kMaxAttempts = 1000;

template <typename T>
class BoundedNormal {
 public:
  BoundedNormal(T mean, T deviation, T min, T max) : mean_(mean), deviation_(deviation) {
    Require(
        deviation > 0 && min < max && (std::isfinite(min) || std::isfinite(max)),
        "A truncated normal needs a positive deviation and minval < maxval, one of them finite");
    // Mirrored so that the lower bound is finite and the upper one is not below the mean.
    if (std::isinf(min) || max < mean) {
      std::swap(min, max);
      deviation_ = -deviation;
    }
    low_ = (min - mean) / deviation_;
    high_ = (max - mean) / deviation_;
    const T root = std::sqrt(low_ * low_ + 4);
    rate_ = (low_ + root) / 2;
    constexpr T kWide = 1.3;
    if ((low_ < -kWide && high_ >= 0) || (high_ > kWide && low_ <= 0)) {
      propose_ = &BoundedNormal::ProposeNormal;
    } else if (high_ - low_ < std::exp(T{0.5} + low_ * (low_ - root) / 4) / rate_) {
      propose_ = &BoundedNormal::ProposeUniform;
    }
  }

  // Writes `count` samples, `stride` apart.
  void Draw(const Call& c, Philox& generator, int64_t count, int64_t stride, T* out) const {
    int rejected = 0;
    for (int64_t done = 0; done < count;) {
      c.context().cancellation->ThrowIfCancelled();
      (this->*propose_)(generator, [&](bool accepted, T z) {
        if (done == count) return;
        if (accepted) out[stride * done++] = z * deviation_ + mean_;
        rejected = accepted ? 0 : rejected + 1;
        if (rejected > kMaxAttempts) Fail(Code::kInternal, "No sample fell within the bounds");
      });
    }
  }

 private:
  using Verdict = absl::FunctionRef<void(bool accepted, T z)>;

  void ProposeNormal(Philox& generator, Verdict verdict) const {
    for (const T z : NormalVariates<T>(generator.Next())) verdict(low_ <= z && z <= high_, z);
  }

  void ProposeUniform(Philox& generator, Verdict verdict) const {
    const auto positions = UniformVariates<T>(generator.Next());
    const auto heights = UniformVariates<T>(generator.Next());
    const T peak = std::max<T>(low_, 0);
    for (size_t i = 0; i < positions.size(); ++i) {
      const T z = positions[i] * (high_ - low_) + low_;
      verdict(heights[i] <= std::exp((peak * peak - z * z) / 2), z);
    }
  }

  void ProposeExponential(Philox& generator, Verdict verdict) const {
    const auto u = UniformVariates<T>(generator.Next());
    for (size_t i = 0; i < u.size(); i += 2) {
      const T z = low_ - std::log(u[i]) / rate_, gap = low_ < rate_ ? rate_ - z : low_ - rate_;
      verdict(u[i + 1] <= std::exp(-gap * gap / 2) && z < high_, z);
    }
  }

  T mean_, deviation_;
  T low_, high_;  // The bounds, in deviations from the mean.
  T rate_;        // The best rate for an exponential proposal.
  void (BoundedNormal::*propose_)(Philox&, Verdict) const = &BoundedNormal::ProposeExponential;
};

// Each parameter has one value, or one for each row of the output.
void AllocateRows(Call& c) {
  const Shape& shape = c.Allocate(0, RequestedShape(c.input(0))).RequireMinRank(1, "The output");
  for (const Tensor& parameter : c.inputs().last(4)) {
    Require(parameter.rank() <= 1 &&
                (parameter.num_elements() == 1 || parameter.num_elements() == shape.dim(0)),
            "A parameter of shape ", parameter.shape(), " does not suit samples of shape ", shape);
  }
}

template <typename T>
void DrawRows(Call& c, SharedPhilox& stream) {
  constexpr int64_t kUniformRowSize = 100;
  const int64_t size = c.output(0).num_elements();
  const bool same_for_all = c.input(1).num_elements() == 1 && c.input(2).num_elements() == 1 &&
                            c.input(3).rank() == 0 && c.input(4).rank() == 0;
  const int64_t row_size =
      same_for_all ? kUniformRowSize : c.output(0).shape().Sub(1).num_elements();
  const int64_t rows = same_for_all ? (size + row_size - 1) / row_size : c.output(0).dim(0);
  Philox generator = stream.ReserveBlocks(rows * 2 * kMaxAttempts * (row_size + 3) / 4);
  for (int64_t row = 0; row * row_size < size; ++row) {
    const auto parameter = [&](int i) { return c.input<T>(i)[row % c.input(i).num_elements()]; };
    BoundedNormal<T>(parameter(1), parameter(2), parameter(3), parameter(4))
        .Draw(c, generator, std::min(row_size, size - row * row_size), 1,
              &c.output<T>(0)[row * row_size]);
  }
}

template <typename T>
using RowsKernel = SeededKernel<DrawRows<T>>;

template <typename T>
void DrawColumns(Call& c) {
  Philox generator = PhiloxFromSeed(c.input(1));
  const std::span<T> out = c.output<T>(0);
  if (out.empty()) return;
  const auto tables = StretchParameters(c, c.inputs().last(4));
  const int64_t columns = std::ssize(tables[0]);
  for (int64_t i = 0; i < columns; ++i) {
    BoundedNormal<T>(tables[0][i], tables[1][i], tables[2][i], tables[3][i])
        .Draw(c, generator, std::ssize(out) / columns, columns, &out[i]);
  }
}

}  // namespace

void DefineBoundedNormalOps(OpTable& ops) {
  ops.Define(
         "ParameterizedTruncatedNormal(shape: T, means: dtype, stdevs: dtype, minvals: dtype, "
         "maxvals: dtype) -> (output: dtype); seed: int = 0; seed2: int = 0; dtype: {floats};"
         "T: {index}")
      .Stateful()
      .Shape(AllocateRows)
      .Heavy()
      .Float16ViaFloat()
      .CpuClass<RowsKernel, Floats>("dtype");
  ops.Define(
         "StatelessParameterizedTruncatedNormal(shape: S, seed: Tseed, means: dtype, "
         "stddevs: dtype, minvals: dtype, maxvals: dtype) -> (output: dtype); S: {index};"
         "Tseed: {index} = int64; dtype: {half, float, double}")
      .Shape([](Call& c) { c.Allocate(0, SampleShape(c.input(0), c.inputs().last(4))); })
      .Heavy()
      .Float16ViaFloat()
      .Cpu<Floats>([]<typename T>(Call& c) { DrawColumns<T>(c); }, "dtype");
}

}  // namespace headrace
