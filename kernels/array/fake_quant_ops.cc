// The ops of quantization-aware training, which round floats to 2^num_bits evenly spaced levels.

#include <algorithm>
#include <cmath>
#include <vector>

#include "kernels/array/op_groups.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

// The levels of one channel. Its range is shifted a little, so that zero is one of them.
class Levels {
 public:
  Levels(float min, float max, float first, float last)
      : unset_(min == 0 && max == 0),
        step_((max - min) / (last - first)),
        scale_((last - first) / (max - min)) {
    const float zero = std::round(std::clamp(first - min / step_, first, last));
    low_ = (first - zero) * step_;
    high_ = (last - zero) * step_;
    below_zero_ = std::floor(0.5F - low_ * scale_);
  }

  float Round(float x) const {
    if (unset_) return 0;
    const float offset = std::max(std::min(x, high_), low_) - low_;
    return std::floor(offset * scale_ - below_zero_ + 0.5F) * step_;
  }
  bool Below(float x) const { return !unset_ && x < low_; }
  bool Above(float x) const { return !unset_ && x > high_; }
  bool Within(float x) const { return unset_ || (low_ <= x && x <= high_); }

 private:
  bool unset_;  // As variables are before training has seen any data.
  float step_, scale_;
  float low_, high_, below_zero_;
};

// Where an op finds its range.
enum class Range { kAttrs, kScalars, kPerChannel };

// For the input at `position`, which the limits follow.
std::vector<Levels> LevelsOf(const Call& c, Range range, int position) {
  const int64_t bits = c.attr<int64_t>("num_bits");
  Require(2 <= bits && bits <= 16, "num_bits must be from 2 to 16, but is ", bits);
  const float first = c.attr<bool>("narrow_range") ? 1 : 0;
  const auto last = static_cast<float>((1 << bits) - 1);
  if (range == Range::kAttrs) {
    const float min = c.attr<float>("min"), max = c.attr<float>("max");
    Require(min < max, "min = ", min, " must be less than max = ", max);
    return {Levels(min, max, first, last)};
  }
  const Tensor &min = c.input(position + 1), &max = c.input(position + 2);
  Shape expected;
  if (range == Range::kPerChannel)
    expected = {c.input(position).RequireMinRank(1, "inputs").dim(-1)};
  Require(min.shape() == expected && max.shape() == expected, "min and max must have shape ",
          expected, " but have ", min.shape(), " and ", max.shape());
  std::vector<Levels> levels;
  levels.reserve(min.num_elements());
  for (int64_t i = 0; i < min.num_elements(); ++i) {
    levels.emplace_back(min.flat<float>()[i], max.flat<float>()[i], first, last);
  }
  return levels;
}

void Quantize(Call& c, Range range) {
  const std::vector<Levels> levels = LevelsOf(c, range, 0);
  const std::span<const float> x = c.input<float>(0);
  const std::span<float> y = c.output<float>(0);
  if (x.empty()) return;
  c.ParallelFor(std::ssize(x), 10, [&](int64_t begin, int64_t end) {
    size_t channel = begin % levels.size();
    for (int64_t i = begin; i < end; ++i) {
      y[i] = levels[channel].Round(x[i]);
      if (++channel == levels.size()) channel = 0;
    }
  });
}

// The gradient goes to the input where that is in range, and otherwise to the limit that it passed.
void Backpropagate(Call& c, Range range) {
  const Shape& shape = c.input(1).shape();
  Require(c.input(0).shape() == shape, "gradients has shape ", c.input(0).shape(),
          " but inputs has shape ", shape);
  const std::vector<Levels> levels = LevelsOf(c, range, 1);
  const std::span<const float> dy = c.input<float>(0), x = c.input<float>(1);
  const std::span<float> dx = c.AllocateReusing(0, shape, {0}).mutable_flat<float>();
  std::vector<double> below(levels.size()), above(levels.size());
  for (size_t i = 0, channel = 0; i < x.size(); ++i) {
    if (levels[channel].Below(x[i])) below[channel] += dy[i];
    if (levels[channel].Above(x[i])) above[channel] += dy[i];
    dx[i] = dy[i] * static_cast<float>(levels[channel].Within(x[i]));
    if (++channel == levels.size()) channel = 0;
  }
  if (range == Range::kAttrs) return;
  std::ranges::copy(below, c.Allocate<float>(1, c.input(2).shape()).begin());
  std::ranges::copy(above, c.Allocate<float>(2, c.input(3).shape()).begin());
}

template <Range kRange>
void DefineWithGradient(OpTable& ops, std::string_view name) {
  constexpr bool kFixed = kRange == Range::kAttrs;
  const std::string inputs =
      absl::StrCat("inputs: float", kFixed ? "" : ", min: float, max: float");
  const std::string attrs = absl::StrCat(kFixed ? "min: float = -6.0; max: float = 6.0; " : "",
                                         "num_bits: int = 8; narrow_range: bool = false");
  const char* gradients =
      kFixed ? "backprops: float"
             : "backprops_wrt_input: float, backprop_wrt_min: float, backprop_wrt_max: float";
  ops.Define(absl::StrCat(name, "(", inputs, ") -> (outputs: float); ", attrs))
      .Shape(kElementwise)
      .Cpu([](Call& c) { Quantize(c, kRange); });
  ops.Define(absl::StrCat(name, "Gradient(gradients: float, ", inputs, ") -> (", gradients, "); ",
                          attrs))
      .Cpu([](Call& c) { Backpropagate(c, kRange); });
}

}  // namespace

void DefineFakeQuantOps(OpTable& ops) {
  DefineWithGradient<Range::kAttrs>(ops, "FakeQuantWithMinMaxArgs");
  DefineWithGradient<Range::kScalars>(ops, "FakeQuantWithMinMaxVars");
  DefineWithGradient<Range::kPerChannel>(ops, "FakeQuantWithMinMaxVarsPerChannel");
}

}  // namespace headrace
