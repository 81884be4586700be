// Grey-scale dilation: a depthwise convolution with a maximum of sums for its sum of products.
#include <algorithm>
#include <limits>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/nn/nn.h"
#include "kernels/nn/window.h"

namespace headrace::nn {
namespace {

Window FitFilter(const Call& c) {
  const Shape& input = c.input(0).RequireRank(4, "input");
  const Shape& filter = c.input(1).RequireRank(3, "filter");
  Require(filter.dim(2) == input.dim(3), "The filter ", filter, " and the input ", input,
          " must have as many channels");
  const WindowAttrs attrs(c.node(), 2, c.attr<std::vector<int64_t>>("strides"),
                          Code::kUnimplemented, "rates");
  return attrs.Fit(input, filter.dims().first(2));
}

// The greatest sum under a window, and the positions of its terms in the input and the filter.
template <typename T>
struct Peak {
  T value = std::numeric_limits<T>::lowest();
  int64_t input = -1, tap = -1;
};

// Calls visit(position in the output, peak) for the channels of the output pixels [begin, end).
template <typename T>
void ForEachPeak(const Call& c, const Window& window, int64_t begin, int64_t end,
                 absl::FunctionRef<void(int64_t, const Peak<T>&)> visit) {
  const std::span<const T> x = c.input<T>(0), filter = c.input<T>(1);
  const Window::Axis &rows = window.axes[1], &columns = window.axes[2];
  const int64_t channels = window.channels;
  std::vector<Peak<T>> peaks;
  for (int64_t pixel = begin; pixel < end; ++pixel) {
    c.context().cancellation->ThrowIfCancelled();
    peaks.assign(channels, {});
    const Window::Origin origin = window.OriginOf(pixel);
    for (int64_t tap = 0; tap < rows.size * columns.size; ++tap) {
      const int64_t row = origin.start[1] + tap / columns.size * rows.dilation;
      const int64_t column = origin.start[2] + tap % columns.size * columns.dilation;
      if (row < 0 || row >= rows.input || column < 0 || column >= columns.input) continue;
      const int64_t first = window.InputPixel(origin.image, 0, row, column) * channels;
      for (int64_t j = 0; j < channels; ++j) {
        const T sum = x[first + j] + filter[tap * channels + j];
        if (sum > peaks[j].value) peaks[j] = {sum, first + j, tap * channels + j};
      }
    }
    for (int64_t j = 0; j < channels; ++j) visit(pixel * channels + j, peaks[j]);
  }
}

constexpr auto kDilate = []<typename T>(Call& c) {
  const Window window = FitFilter(c);
  const std::span<T> y = c.Allocate<T>(0, window.OutputShape(window.channels));
  if (y.empty()) return;
  const int64_t pixels = window.batch * window.output_pixels();
  c.ParallelFor(pixels, 2 * c.input(1).num_elements() + 10, [&](int64_t begin, int64_t end) {
    ForEachPeak<T>(c, window, begin, end, [&](int64_t i, const Peak<T>& p) { y[i] = p.value; });
  });
};

// The gradient by input 0 or 1. Each output's goes to the first term that attains its peak.
template <typename T>
void Backpropagate(Call& c, int by) {
  const Window window = FitFilter(c);
  const Shape expected = window.OutputShape(window.channels);
  Require(c.input(2).shape() == expected, "out_backprop must have shape ", expected, " but has ",
          c.input(2).shape());
  const std::span<const T> dy = c.input<T>(2);
  const std::span<T> sums = c.Allocate<T>(0, c.input(by).shape());
  std::ranges::fill(sums, 0);
  if (dy.empty()) return;
  const int64_t pixels = window.batch * window.output_pixels();
  ForEachPeak<T>(c, window, 0, pixels, [&](int64_t i, const Peak<T>& peak) {
    const int64_t position = by == 0 ? peak.input : peak.tap;
    if (position >= 0) sums[position] += dy[i];
  });
}

template <typename Kernel>
void Define(OpTable& ops, std::string_view head, Kernel kernel) {
  ops.Define(absl::StrCat(head,
                          "; T: {real}; strides: list(int) >= 4; rates: list(int) >= 4; "
                          "padding: {'SAME', 'VALID'}"))
      .Heavy()
      .Float16ViaFloat()
      .template Cpu<Reals>(kernel);
}

}  // namespace

void DefineDilationOps(OpTable& ops) {
  Define(ops, "Dilation2D(input: T, filter: T) -> (output: T)", kDilate);
  Define(ops, "Dilation2DBackpropInput(input: T, filter: T, out_backprop: T) -> (in_backprop: T)",
         []<typename T>(Call& c) { Backpropagate<T>(c, 0); });
  Define(ops,
         "Dilation2DBackpropFilter(input: T, filter: T, out_backprop: T) -> (filter_backprop: T)",
         []<typename T>(Call& c) { Backpropagate<T>(c, 1); });
}

}  // namespace headrace::nn
