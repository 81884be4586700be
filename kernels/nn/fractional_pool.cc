// Pooling over regions of random sizes (Graham, "Fractional Max-Pooling", arXiv:1412.6071). A
// sequence lists where the regions along one axis start, and ends with the axis's size.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/nn/nn.h"
#include "kernels/nn/pooling.h"
#include "kernels/nn/window.h"
#include "kernels/random/philox.h"

namespace headrace::nn {
namespace {

using Sequence = std::vector<int64_t>;

// Regions of the two possible sizes, in shuffled order.
Sequence RandomSequence(int64_t input, int64_t output, SharedPhilox& stream) {
  PhiloxSampler sampler(stream.ReserveSamples(output));
  Sequence sequence(output + 1);
  for (int64_t i = 0; i < output; ++i) sequence[i + 1] = input / output + (i < input % output);
  for (int64_t i = 1; i < output; ++i) {
    std::swap(sequence[i], sequence[i + sampler.Next() % (output + 1 - i)]);
  }
  std::partial_sum(sequence.begin(), sequence.end(), sequence.begin());
  return sequence;
}

// Evenly spaced starts, with a random phase so bounded that the first and last regions also have
// one of the two sizes.
Sequence PseudoRandomSequence(int64_t input, int64_t output, SharedPhilox& stream) {
  const double ratio = static_cast<double>(input) / output;
  const int64_t smaller = input / output;
  const double max_phase =
      std::min((smaller + 2) / ratio - 1, (input + 1 - smaller) / ratio - (output - 1));
  const double phase = PhiloxSampler(stream.ReserveSamples(2)).NextDouble() * max_phase;
  Sequence sequence(output + 1);
  for (int64_t i = 1; i < output; ++i) sequence[i] = std::ceil(ratio * (i + phase)) - 1;
  sequence[output] = input;
  return sequence;
}

Regions MakeRegions(const Call& c, const Shape& input, const Shape& output, const Tensor& rows,
                    const Tensor& columns) {
  Require(output.rank() == 4 && output.dim(0) == input.dim(0) && output.dim(3) == input.dim(3),
          "Pooling ", input, " cannot give ", output);
  Regions regions = {input.dim(0), input.dim(3), {1, input.dim(1), input.dim(2)}, {{{{0, 1}}}}};
  const int overlap = c.attr<bool>("overlapping") ? 1 : 0;
  for (const int axis : {1, 2}) {
    const std::span<const int64_t> sequence = (axis == 1 ? rows : columns).flat<int64_t>();
    Require(std::ssize(sequence) - 1 == output.dim(axis), "A pooling sequence of length ",
            sequence.size(), " does not suit dimension ", axis, " of ", output);
    for (int64_t i = 0; i < output.dim(axis); ++i) {
      const int64_t end = std::min(sequence[i + 1], input.dim(axis) - overlap) + overlap;
      Require(0 <= sequence[i] && sequence[i] < end, "Region ", i,
              " of a pooling sequence is empty or outside ", input);
      regions.ranges[axis].push_back({sequence[i], end});
    }
  }
  return regions;
}

class FractionalPoolKernel final : public Kernel {
 public:
  explicit FractionalPoolKernel(const NodeInfo& node)
      : ratios_(node.attr<std::vector<float>>("pooling_ratio")),
        seed_(node.attr<int64_t>("seed")),
        seed2_(node.attr<int64_t>("seed2")) {
    Require(ratios_.size() == 4, "pooling_ratio must have 4 entries but has ", ratios_.size());
    for (const float ratio : ratios_)
      Require(ratio >= 1, "A pooling_ratio of ", ratio, " is below 1");
    if (ratios_[0] != 1 || ratios_[3] != 1) {
      Fail(Code::kUnimplemented, "Fractional pooling cannot cross images or channels");
    }
    const bool seeded = seed_ != 0 || seed2_ != 0, deterministic = node.attr<bool>("deterministic");
    Require(deterministic || !seeded, "seed and seed2 must be 0 unless deterministic is set");
    if (deterministic && !seeded) seed_ = static_cast<int64_t>(FreshSeed() | 1U);
  }

  void Compute(Call& c) override {
    const Shape& input = c.input(0).RequireRank(4, "value");
    Require(input.num_elements() > 0, "The input ", input, " has nothing to pool");
    Shape output = input;
    SharedPhilox stream(seed_, seed2_);
    for (const int axis : {1, 2}) {
      const int64_t size = input.dim(axis);
      const auto pooled = std::min<int64_t>(size, static_cast<float>(size) / ratios_[axis]);
      Require(pooled > 0, "The pooling_ratio ", ratios_[axis], " exceeds dimension ", axis, " of ",
              input);
      output.set_dim(axis, pooled);
      const auto generate = c.attr<bool>("pseudo_random") ? PseudoRandomSequence : RandomSequence;
      c.set_output(axis, Tensor::Vector(generate(size, pooled, stream)));
    }
    const auto pool = c.node().op_name == "FractionalMaxPool" ? PoolMaxima : PoolAverages;
    pool(c, MakeRegions(c, input, output, c.output(1), c.output(2)), c.input(0),
         c.Allocate(0, output));
  }

 private:
  const std::vector<float> ratios_;
  int64_t seed_, seed2_;
};

void FractionalMaxPoolGrad(Call& c) {
  const Shape &input = c.input(0).RequireRank(4, "orig_input"), &output = c.input(1).shape();
  Require(input.num_elements() > 0, "orig_input must not be empty");
  Require(c.input(2).shape() == output, "out_backprop has shape ", c.input(2).shape(),
          " but orig_output has shape ", output);
  const Regions regions = MakeRegions(c, input, output, c.input(3), c.input(4));
  Tensor indices(DType::kInt64, output);
  LocateMaxima(c, regions, c.input(0), indices);
  SpreadTo(indices, c.input(2), c.Allocate(0, input));
}

void FractionalAvgPoolGrad(Call& c) {
  const Shape input = ShapeFrom(c.input(0), "orig_input_tensor_shape");
  Require(input.rank() == 4 && input.num_elements() > 0,
          "orig_input_tensor_shape must have 4 positive entries but is ", input);
  SpreadEvenly(c, MakeRegions(c, input, c.input(1).shape(), c.input(2), c.input(3)), c.input(1),
               c.Allocate(0, input));
}

}  // namespace

void DefineFractionalPoolOps(OpTable& ops) {
  constexpr char kSequences[] = "row_pooling_sequence: int64, col_pooling_sequence: int64)";
  constexpr char kTypes[] = "; T: {index, float, double}";
  for (const char* name : {"FractionalAvgPool", "FractionalMaxPool"}) {
    ops.Define(absl::StrCat(name, "(value: T) -> (output: T, ", kSequences,
                            "; pooling_ratio: list(float) >= 4; pseudo_random: bool = false; "
                            "overlapping: bool = false; deterministic: bool = false; "
                            "seed: int = 0; seed2: int = 0",
                            kTypes))
        .CpuClass<FractionalPoolKernel>();
  }
  const std::string rest = absl::StrCat("out_backprop: T, ", kSequences,
                                        " -> (output: T); overlapping: bool = false", kTypes);
  ops.Define("FractionalAvgPoolGrad(orig_input_tensor_shape: int64, " + rest)
      .Cpu(FractionalAvgPoolGrad);
  ops.Define("FractionalMaxPoolGrad(orig_input: T, orig_output: T, " + rest)
      .Cpu(FractionalMaxPoolGrad);
}

}  // namespace headrace::nn
