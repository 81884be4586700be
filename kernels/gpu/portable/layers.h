// The commands that are meant for libraries, straight from their definitions. A GPU runs these
// where its libraries decline, and for depthwise convolutions. See elements.h.
#pragma once

#include <cfloat>

#include "kernels/gpu/portable/elements.h"

namespace headrace::gpu {

template <typename T>
HEADRACE_PORTABLE float Dot(const T* x, int64_t x_step, const T* y, int64_t y_step, int64_t count) {
  float sum = 0;
  for (int64_t i = 0; i < count; ++i) {
    sum += static_cast<float>(x[i * x_step]) * static_cast<float>(y[i * y_step]);
  }
  return sum;
}

HEADRACE_PORTABLE float Finished(float sum, const Epilogue& epilogue, Type type, int64_t position,
                                 int64_t column) {
  if (epilogue.bias != 0) sum += Read<float>({epilogue.bias, type}, column);
  if (epilogue.residual != 0) sum += Read<float>({epilogue.residual, type}, position);
  return epilogue.relu && sum <= 0 ? 0 : sum;
}

constexpr int64_t CountItems(const Gemm& c) { return c.batch * c.rows * c.columns; }

HEADRACE_PORTABLE void Run(const Gemm& c, int64_t item) {
  int64_t matrix = item;
  const int64_t column = Peel(matrix, c.columns), row = Peel(matrix, c.rows);
  const int64_t a_start = matrix * c.a.batch_stride + row * (c.a.transposed ? 1 : c.a.pitch);
  const int64_t b_start = matrix * c.b.batch_stride + column * (c.b.transposed ? c.b.pitch : 1);
  WithFloats(c.type, [&](auto zero) {
    using T = decltype(zero);
    const float sum = Dot(At<T>(c.a.address) + a_start, c.a.transposed ? c.a.pitch : 1,
                          At<T>(c.b.address) + b_start, c.b.transposed ? 1 : c.b.pitch, c.depth);
    At<T>(c.c)[item] = T(Finished(sum, c.epilogue, c.type, item, column));
  });
}

// Pixels are numbered through the whole batch.
constexpr int64_t InputPixels(const Window& w) {
  return w.batch * w.axes[0].input * w.axes[1].input * w.axes[2].input;
}
constexpr int64_t OutputPixels(const Window& w) {
  return w.batch * w.axes[0].output * w.axes[1].output * w.axes[2].output;
}
constexpr int64_t Taps(const Window& w) { return w.axes[0].size * w.axes[1].size * w.axes[2].size; }

// The two ends of a tap. Across gives the coordinate at the other end, or -1 if there is none.
struct FromOutput {
  static constexpr int64_t Here(const Window::Axis& axis) { return axis.output; }
  static constexpr int64_t There(const Window::Axis& axis) { return axis.input; }
  static constexpr int64_t Across(const Window::Axis& axis, int64_t output, int64_t tap) {
    const int64_t input = output * axis.stride - axis.before + tap * axis.dilation;
    return 0 <= input && input < axis.input ? input : -1;
  }
};
struct FromInput {
  static constexpr int64_t Here(const Window::Axis& axis) { return axis.input; }
  static constexpr int64_t There(const Window::Axis& axis) { return axis.output; }
  static constexpr int64_t Across(const Window::Axis& axis, int64_t input, int64_t tap) {
    const int64_t start = input + axis.before - tap * axis.dilation, output = start / axis.stride;
    return start >= 0 && output * axis.stride == start && output < axis.output ? output : -1;
  }
};

// Calls visit(tap, the pixel at its other end) for each tap that joins two real pixels.
template <typename End, typename Visit>
HEADRACE_PORTABLE void ForEachTap(const Window& w, int64_t pixel, Visit visit) {
  const Window::Axis &depth = w.axes[0], &height = w.axes[1], &width = w.axes[2];
  const int64_t x = Peel(pixel, End::Here(width)), y = Peel(pixel, End::Here(height));
  const int64_t z = Peel(pixel, End::Here(depth));
  for (int64_t i = 0; i < depth.size; ++i) {
    const int64_t plane = End::Across(depth, z, i);
    for (int64_t j = 0; plane >= 0 && j < height.size; ++j) {
      const int64_t row = End::Across(height, y, j);
      const int64_t line = (pixel * End::There(depth) + plane) * End::There(height) + row;
      for (int64_t k = 0; row >= 0 && k < width.size; ++k) {
        const int64_t column = End::Across(width, x, k);
        if (column >= 0) {
          visit((i * height.size + j) * width.size + k, line * End::There(width) + column);
        }
      }
    }
  }
}

// Each method gives one element of the tensor that it is named for.
template <typename T>
class Convolver {
 public:
  HEADRACE_PORTABLE explicit Convolver(const Convolve& c)
      : c_(c),
        inputs_(c.window.channels / c.groups),
        outputs_(c.output_channels / c.groups),
        filter_size_(Taps(c.window) * inputs_) {}

  HEADRACE_PORTABLE float Output(int64_t item) const {
    int64_t pixel = item;
    const int64_t channel = Peel(pixel, c_.output_channels);
    const T* const input = At<T>(c_.input) + channel / outputs_ * inputs_;
    const T* const filter = At<T>(c_.filter) + channel * filter_size_;
    float sum = 0;
    ForEachTap<FromOutput>(c_.window, pixel, [&](int64_t tap, int64_t source) {
      sum += Dot(input + source * c_.window.channels, 1, filter + tap * inputs_, 1, inputs_);
    });
    return Finished(sum, c_.epilogue, c_.type, item, channel);
  }

  HEADRACE_PORTABLE float InputGradient(int64_t item) const {
    const int64_t within = Peel(item, inputs_), first = Peel(item, c_.groups) * outputs_;
    const T* const filter = At<T>(c_.filter) + first * filter_size_ + within;
    float sum = 0;
    ForEachTap<FromInput>(c_.window, item, [&](int64_t tap, int64_t target) {
      sum += Dot(At<T>(c_.output) + target * c_.output_channels + first, 1, filter + tap * inputs_,
                 filter_size_, outputs_);
    });
    return sum;
  }

  HEADRACE_PORTABLE float FilterGradient(int64_t item) const {
    const Window& w = c_.window;
    const int64_t within = Peel(item, inputs_);
    int64_t tap[3];
    for (int i = 2; i >= 0; --i) tap[i] = Peel(item, w.axes[i].size);
    const T* const input = At<T>(c_.input) + item / outputs_ * inputs_ + within;
    float sum = 0;
    for (int64_t pixel = 0; pixel < OutputPixels(w); ++pixel) {
      int64_t image = pixel, at[3];
      for (int i = 2; i >= 0; --i) {
        at[i] = FromOutput::Across(w.axes[i], Peel(image, w.axes[i].output), tap[i]);
      }
      if (at[0] < 0 || at[1] < 0 || at[2] < 0) continue;
      const int64_t source =
          ((image * w.axes[0].input + at[0]) * w.axes[1].input + at[1]) * w.axes[2].input + at[2];
      sum += static_cast<float>(input[source * w.channels]) *
             static_cast<float>(At<T>(c_.output)[pixel * c_.output_channels + item]);
    }
    return sum;
  }

 private:
  const Convolve& c_;
  const int64_t inputs_, outputs_;  // The channels of one group.
  const int64_t filter_size_;       // For one output channel.
};

constexpr int64_t CountItems(const Convolve& c) {
  if (c.pass == Convolve::Pass::kOutput) return OutputPixels(c.window) * c.output_channels;
  if (c.pass == Convolve::Pass::kInputGradient) return InputPixels(c.window) * c.window.channels;
  return c.output_channels * Taps(c.window) * (c.window.channels / c.groups);
}

HEADRACE_PORTABLE void Run(const Convolve& c, int64_t item) {
  WithFloats(c.type, [&](auto zero) {
    using T = decltype(zero);
    const Convolver<T> convolver(c);
    if (c.pass == Convolve::Pass::kOutput) {
      At<T>(c.output)[item] = T(convolver.Output(item));
    } else if (c.pass == Convolve::Pass::kInputGradient) {
      At<T>(c.input)[item] = T(convolver.InputGradient(item));
    } else {
      At<T>(c.filter)[item] = T(convolver.FilterGradient(item));
    }
  });
}

// One channel of one window. NaN is never the maximum of anything else.
struct PoolRegion {
  HEADRACE_PORTABLE PoolRegion(const Pool& c, int64_t pixel, int64_t channel) {
    const bool reads = !c.averages || c.input_gradient == 0;
    ForEachTap<FromOutput>(c.window, pixel, [&](int64_t /*tap*/, int64_t source) {
      const float value =
          reads ? Read<float>({c.input, c.type}, source * c.window.channels + channel) : 0;
      if (count++ == 0 || value > maximum) maximum_at = source;
      maximum = fmaxf(maximum, value);
      sum += value;
    });
  }

  float count = 0, sum = 0, maximum = -FLT_MAX;
  int64_t maximum_at = 0;
};

constexpr int64_t CountItems(const Pool& c) {
  return (c.input_gradient != 0 ? InputPixels(c.window) : OutputPixels(c.window)) *
         c.window.channels;
}

HEADRACE_PORTABLE void Run(const Pool& c, int64_t item) {
  int64_t pixel = item;
  const int64_t channel = Peel(pixel, c.window.channels);
  if (c.input_gradient == 0) {
    const PoolRegion region(c, pixel, channel);
    return Write({c.output, c.type}, item, c.averages ? region.sum / region.count : region.maximum);
  }
  float sum = 0;
  ForEachTap<FromInput>(c.window, pixel, [&](int64_t /*tap*/, int64_t target) {
    const PoolRegion region(c, target, channel);
    const auto share =
        Read<float>({c.output_gradient, c.type}, target * c.window.channels + channel);
    sum += c.averages ? share / region.count : (region.maximum_at == pixel ? share : 0);
  });
  Write({c.input_gradient, c.type}, item, sum);
}

constexpr int64_t CountItems(const Normalize& c) { return c.channels; }

HEADRACE_PORTABLE void RunTogether(const Normalize& c, int64_t channel) {
  const auto rows = static_cast<float>(c.batch * c.pixels);
  const int64_t first = Team::member() * c.channels + channel;
  const int64_t end = c.batch * c.pixels * c.channels, step = Team::kSize * c.channels;
  const auto sum_of = [&](auto term) {
    double sum = 0;
    for (int64_t i = first; i < end; i += step) sum += term(i);
    return Team::Share(static_cast<float>(sum), [](float x, float y) { return x + y; });
  };
  const auto set = [&](Address per_channel, float value) {
    if (Team::member() == 0) At<float>(per_channel)[channel] = value;
  };
  const auto x = [&](int64_t i) { return Read<float>({c.input, c.type}, i); };
  const float scale = At<float>(c.scale)[channel];
  if (c.input_gradient == 0) {
    const float mean = sum_of(x) / rows, offset = At<float>(c.offset)[channel];
    const float variance = sum_of([&](int64_t i) { return (x(i) - mean) * (x(i) - mean); }) / rows;
    const float inverse = 1 / sqrtf(variance + static_cast<float>(c.epsilon));
    for (int64_t i = first; i < end; i += step) {
      Write({c.output, c.type}, i, (x(i) - mean) * inverse * scale + offset);
    }
    set(c.mean, mean);
    return set(c.inverse_deviation, inverse);
  }
  const float mean = At<float>(c.mean)[channel], inverse = At<float>(c.inverse_deviation)[channel];
  const auto dy = [&](int64_t i) { return Read<float>({c.output_gradient, c.type}, i); };
  const float level = sum_of(dy);
  const float slope = sum_of([&](int64_t i) { return dy(i) * (x(i) - mean); }) * inverse;
  for (int64_t i = first; i < end; i += step) {
    const float line = (level + (x(i) - mean) * inverse * slope) / rows;
    Write({c.input_gradient, c.type}, i, scale * inverse * (dy(i) - line));
  }
  set(c.scale_gradient, slope);
  set(c.offset_gradient, level);
}

}  // namespace headrace::gpu
