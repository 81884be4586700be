// Grouped convolution and its two gradients on channels-last data. Depthwise convolution is the
// case of one group for each input channel.
#pragma once

#include <cstdint>

#include "kernels/nn/epilogue.h"
#include "kernels/nn/window.h"

namespace headrace::nn {

// The filter is laid out as [taps, channels / groups, output_channels].
struct Convolution {
  // Which of the three tensors is computed from the other two.
  enum class Pass : uint8_t { kOutput, kInputGradient, kFilterGradient };

  Pass pass = Pass::kOutput;
  Window window;
  int64_t groups = 1;
  int64_t output_channels = 1;

  int64_t taps() const { return window.axes[0].size * window.axes[1].size * window.axes[2].size; }
  int64_t group_inputs() const { return window.channels / groups; }
  int64_t group_outputs() const { return output_channels / groups; }
};

// Takes any dtype that Gemm does, and no empty tensor. `first` and `second` are the two known
// tensors, in the order input, filter, output. The epilogue is for Pass::kOutput alone.
void ConvolveByPatches(const Call& call, const Convolution& convolution, const Tensor& first,
                       const Tensor& second, Tensor& result, const Epilogue& epilogue);

}  // namespace headrace::nn
