// Ops that round floats to the values that a quantized tensor could hold.

#include <cmath>
#include <limits>

#include "kernels/array/op_groups.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

// A tensor seen as runs of `width` elements, which take turns among `count` channels.
struct Channels {
  // The attr `axis` names the dimension of the channels, or is -1 if there is just one.
  Channels(const Call& c, const Shape& shape)
      : axis(c.node().attrs.GetOr<int64_t>("axis", -1)), width(shape.num_elements()) {
    Require(-1 <= axis && axis < shape.rank(), "axis = ", axis, " is out of range for the shape ",
            shape);
    if (axis == -1) return;
    count = shape.dim(axis);
    width = shape.Product(static_cast<int>(axis) + 1, shape.rank());
  }

  void RequireLimits(const Tensor& low, const Tensor& high) const {
    const Shape expected = axis == -1 ? Shape() : Shape{count};
    Require(low.shape() == expected && high.shape() == expected,
            "input_min and input_max must have shape ", expected, " but have ", low.shape(),
            " and ", high.shape());
  }

  // Calls visit(position, channel) for the positions [begin, end).
  template <typename Visit>
  void ForEach(int64_t begin, int64_t end, Visit visit) const {
    for (int64_t i = begin; i < end;) {
      const int64_t run = i / width;
      const int64_t channel = run % count;
      for (const int64_t run_end = std::min(end, (run + 1) * width); i < run_end; ++i) {
        visit(i, channel);
      }
    }
  }

  int64_t axis;
  int64_t count = 1;
  int64_t width;
};

// The least and the greatest quantized value.
std::pair<int64_t, int64_t> QuantizedRange(const Call& c) {
  const bool is_signed = c.attr<bool>("signed_input");
  const int64_t bits = c.num_inputs() > 3 ? c.ScalarInt(3) : c.attr<int64_t>("num_bits");
  Require(0 < bits && bits < (is_signed ? 62 : 63), "num_bits = ", bits, " is out of range");
  if (!is_signed) return {0, (int64_t{1} << bits) - 1};
  const int64_t half = int64_t{1} << (bits - 1);
  return {c.node().attrs.GetOr<bool>("narrow_range", false) ? 1 - half : -half, half - 1};
}

// The range of one channel, and the evenly spaced values within it.
template <typename T>
struct Grid {
  // Zero must be on the grid, so the side that needs the coarser steps decides and the other grows.
  void Fit(T least, T greatest) {
    constexpr T kUnlimited = std::numeric_limits<T>::max();
    const T by_low = least * low > 0 ? least / low : kUnlimited;
    const T by_high = greatest * high > 0 ? greatest / high : kUnlimited;
    scale = std::min(by_high, by_low);
    if (by_low < by_high) {
      step = low / least;
      high = greatest * step;
    } else {
      step = high / greatest;
      low = least * step;
    }
  }

  T low = std::numeric_limits<T>::infinity();
  T high = -std::numeric_limits<T>::infinity();
  T scale = 0;
  T step = 0;
};

// One grid for each channel, with the given range or else that of the data.
template <typename T>
std::vector<Grid<T>> MakeGrids(const Call& c, const Channels& channels, bool range_given) {
  const auto [least, greatest] = QuantizedRange(c);
  const std::span<const T> x = c.input<T>(0);
  const bool has_limits = c.num_inputs() > 1;
  if (range_given && has_limits) channels.RequireLimits(c.input(1), c.input(2));
  std::vector<Grid<T>> grids(range_given || !x.empty() ? channels.count : 0);
  if (range_given) {
    for (size_t i = 0; i < grids.size(); ++i) {
      grids[i].low = has_limits ? c.input<T>(1)[i] : c.attr<float>("input_min");
      grids[i].high = has_limits ? c.input<T>(2)[i] : c.attr<float>("input_max");
      Require(grids[i].low <= grids[i].high, "input_min = ", grids[i].low,
              " exceeds input_max = ", grids[i].high);
    }
  } else {
    channels.ForEach(0, std::ssize(x), [&](int64_t i, int64_t channel) {
      grids[channel].low = std::min(grids[channel].low, x[i]);
      grids[channel].high = std::max(grids[channel].high, x[i]);
    });
  }
  for (Grid<T>& grid : grids) grid.Fit(static_cast<T>(least), static_cast<T>(greatest));
  return grids;
}

constexpr auto kQuantizeAndDequantize = []<typename T>(Call& c) {
  const Channels channels(c, c.input(0).shape());
  const bool range_given = c.attr<bool>("range_given");
  const bool half_up = c.node().attrs.GetOr<std::string>("round_mode", "") == "HALF_UP";
  const std::vector<Grid<T>> grids = MakeGrids<T>(c, channels, range_given);
  const std::span<const T> x = c.input<T>(0);
  const std::span<T> y = c.output<T>(0);
  c.ParallelFor(std::ssize(x), 10, [&](int64_t begin, int64_t end) {
    channels.ForEach(begin, end, [&](int64_t i, int64_t channel) {
      const Grid<T>& grid = grids[channel];
      const T value = range_given ? std::max(std::min(x[i], grid.high), grid.low) : x[i];
      const T scaled = value * grid.scale;
      y[i] = (half_up ? std::floor(scaled + T(0.5)) : std::rint(scaled)) * grid.step;
    });
  });
};

void GradientShape(Call& c) {
  const Shape& shape = c.input(1).shape();
  Require(c.input(0).shape() == shape, "gradients has shape ", c.input(0).shape(),
          " but input has shape ", shape);
  Channels(c, shape).RequireLimits(c.input(2), c.input(3));
  c.AllocateReusing(0, shape, {0});
  c.Allocate(1, c.input(2).shape());
  c.Allocate(2, c.input(3).shape());
}

// The gradient passes straight through the rounding, and the limits get none.
constexpr auto kGradient = []<typename T>(Call& c) {
  const std::span<const T> dy = c.input<T>(0);
  const std::span<const T> x = c.input<T>(1);
  const std::span<const T> low = c.input<T>(2);
  const std::span<const T> high = c.input<T>(3);
  const std::span<T> dx = c.output<T>(0);
  Channels(c, c.input(1).shape()).ForEach(0, std::ssize(x), [&](int64_t i, int64_t channel) {
    dx[i] = dy[i] * (low[channel] <= x[i] && x[i] <= high[channel]);
  });
  std::ranges::fill(c.output<T>(1), 0);
  std::ranges::fill(c.output<T>(2), 0);
};

void AddKernels(OpBuilder op) {
  op.Shape(kElementwise).Float16ViaFloat().Cpu<Floats>(kQuantizeAndDequantize);
}

}  // namespace

void DefineQuantizeAndDequantizeOps(OpTable& ops) {
  AddKernels(
      ops.Define("QuantizeAndDequantize(input: T) -> (output: T); signed_input: bool = true; "
                 "num_bits: int = 8; range_given: bool = false; input_min: float = 0.0; "
                 "input_max: float = 0.0; T: {floats}"));
  AddKernels(
      ops.Define("QuantizeAndDequantizeV2(input: T, input_min: T, input_max: T) -> (output: T); "
                 "signed_input: bool = true; num_bits: int = 8; range_given: bool = false; "
                 "T: {floats}; round_mode: {'HALF_TO_EVEN', 'HALF_UP'} = 'HALF_TO_EVEN'; "
                 "narrow_range: bool = false; axis: int = -1"));
  AddKernels(ops.Define(
      "QuantizeAndDequantizeV3(input: T, input_min: T, input_max: T, num_bits: int32) "
      "-> (output: T); signed_input: bool = true; range_given: bool = true; T: {floats}; "
      "narrow_range: bool = false; axis: int = -1"));
  AddKernels(
      ops.Define("QuantizeAndDequantizeV4(input: T, input_min: T, input_max: T) -> (output: T); "
                 "signed_input: bool = true; num_bits: int = 8; range_given: bool = false; "
                 "T: {floats}; round_mode: {'HALF_TO_EVEN', 'HALF_UP'} = 'HALF_TO_EVEN'; "
                 "narrow_range: bool = false; axis: int = -1"));
  ops.Define(
         "QuantizeAndDequantizeV4Grad(gradients: T, input: T, input_min: T, input_max: T) "
         "-> (input_backprop: T, input_min_backprop: T, input_max_backprop: T); T: {floats}; "
         "axis: int = -1")
      .Shape(GradientShape)
      .Float16ViaFloat()
      .Cpu<Floats>(kGradient);
}

}  // namespace headrace
