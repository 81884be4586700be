// The reductions and gradients of pooling, whatever chooses the regions that are pooled.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "kernels/core/call.h"

namespace headrace::nn {

// For each output pixel, a box of input pixels in the same image. Tensors are channels-last, and
// have the sizes given here.
struct Regions {
  struct Range {
    int64_t begin, end;  // Never empty.
  };

  int64_t batch = 0;
  int64_t channels = 0;
  // Depth, height and width: the input's size, and the range for each output position.
  std::array<int64_t, 3> input = {1, 1, 1};
  std::array<std::vector<Range>, 3> ranges;
};

// Each of these fills its last argument, and takes any dtype in Reals that its ops do.

// NaN counts as less than everything.
void PoolMaxima(const Call& call, const Regions& regions, const Tensor& input, Tensor& output);
void PoolAverages(const Call& call, const Regions& regions, const Tensor& input, Tensor& output);
// The int64 index in `input` of each region's first maximum.
void LocateMaxima(const Call& call, const Regions& regions, const Tensor& input, Tensor& indices);
// The gradient of PoolAverages.
void SpreadEvenly(const Call& call, const Regions& regions, const Tensor& gradient, Tensor& result);
// Gives a float gradient to every input that is about equal to the region's output.
void SpreadToTies(const Call& call, const Regions& regions, const Tensor& input,
                  const Tensor& output, const Tensor& gradient, Tensor& result);
// For each output, the value at the region's first input that equals it, or zero.
void PickAtOutputs(const Call& call, const Regions& regions, const Tensor& input,
                   const Tensor& output, const Tensor& values, Tensor& result);

// result[i] = values[indices[i]], and its gradient. The int64 indices must be in range.
void Pick(const Tensor& values, const Tensor& indices, Tensor& result);
void SpreadTo(const Tensor& indices, const Tensor& gradient, Tensor& result);

}  // namespace headrace::nn
