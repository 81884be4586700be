// A convolution is the product of the filter and a matrix whose rows are patches of the input.
#include "kernels/nn/convolution.h"

#include <algorithm>
#include <cstring>

#include "kernels/core/dispatch.h"
#include "kernels/nn/gemm.h"

namespace headrace::nn {
namespace {

using Pass = Convolution::Pass;
using ConvolutionTypes = Types<Floats, int32_t>;

// The patches that one thread holds at a time stay in its second-level cache.
constexpr int64_t kChunkElements = 64 << 10;

// The rows of the patch matrix for a range of output pixels. A row is [groups, taps, channels].
class Patches {
 public:
  Patches(const Convolution& convolution, DType dtype, int64_t max_rows)
      : convolution_(convolution),
        depth_(convolution.taps() * convolution.group_inputs()),
        matrix_(dtype, {max_rows, convolution.groups, depth_}) {}

  void* data() { return matrix_.mutable_data(); }

  void Select(int64_t begin, int64_t end) {
    begin_ = begin;
    rows_ = end - begin;
  }

  void Gather(const Tensor& input) {
    Dispatch<ConvolutionTypes>(input.dtype(), [&]<typename T>() {
      ForEachRun([&, length = convolution_.group_inputs()](int64_t patch, int64_t image) {
        T* const to = matrix_.mutable_raw<T>() + patch;
        if (length == 1) {
          *to = image < 0 ? 0 : input.raw<T>()[image];
        } else if (image < 0) {
          std::fill_n(to, length, 0);
        } else {
          std::copy_n(input.raw<T>() + image, length, to);
        }
      });
    });
  }

  void AddTo(Tensor& input) const {
    Dispatch<ConvolutionTypes>(input.dtype(), [&]<typename T>() {
      ForEachRun([&, length = convolution_.group_inputs()](int64_t patch, int64_t image) {
        if (image < 0) return;
        T* const to = input.mutable_raw<T>() + image;
        const T* const from = matrix_.raw<T>() + patch;
        for (int64_t i = 0; i < length; ++i) to[i] += from[i];
      });
    });
  }

  // The product that carries out the pass for the selected rows.
  Product Describe() const {
    const int64_t width = convolution_.groups * depth_, all = convolution_.output_channels;
    const int64_t groups = convolution_.groups, outputs = convolution_.group_outputs();
    if (convolution_.pass == Pass::kOutput) {  // output = patches * filter
      return {{rows_, width, 0, all},
              {outputs, 0, 1, 1},
              {depth_, 1, all, 0},
              {{groups, depth_, outputs, outputs}}};
    }
    if (convolution_.pass == Pass::kInputGradient) {  // patches = output * filter'
      return {{rows_, all, 0, width},
              {depth_, 0, all, 1},
              {outputs, 1, 1, 0},
              {{groups, outputs, outputs, depth_}}};
    }
    return {{depth_, 1, 0, all},  // filter = patches' * output
            {outputs, 0, 1, 1},
            {rows_, width, all, 0},
            {{groups, depth_, outputs, outputs}}};
  }

 private:
  // Calls visit(offset in the patches, offset in the input) for the channels of each group at each
  // tap. The second is negative in the padding.
  template <typename Visitor>
  void ForEachRun(Visitor visit) const {
    const Window& window = convolution_.window;
    const auto& [planes, rows, columns] = window.axes;
    const int64_t groups = convolution_.groups, length = convolution_.group_inputs();
    for (int64_t row = 0; row < rows_; ++row) {
      const auto [image, start] = window.OriginOf(begin_ + row);
      int64_t patch = row * groups * depth_;
      for (int64_t z = start[0]; z < start[0] + planes.extent(); z += planes.dilation) {
        for (int64_t y = start[1]; y < start[1] + rows.extent(); y += rows.dilation) {
          for (int64_t x = start[2]; x < start[2] + columns.extent(); x += columns.dilation) {
            const bool inside =
                std::min({z, y, x}) >= 0 && z < planes.input && y < rows.input && x < columns.input;
            const int64_t at = (inside ? window.InputPixel(image, z, y, x) : -1) * window.channels;
            for (int64_t g = 0; g < groups; ++g) visit(patch + g * depth_, at + g * length);
            patch += length;
          }
        }
      }
    }
  }

  const Convolution& convolution_;
  const int64_t depth_;
  Tensor matrix_;
  int64_t begin_ = 0, rows_ = 0;
};

}  // namespace

void ConvolveByPatches(const Call& call, const Convolution& convolution, const Tensor& first,
                       const Tensor& second, Tensor& result, const Epilogue& epilogue) {
  const DType dtype = result.dtype();
  const int64_t per_image = convolution.window.output_pixels();
  const int64_t pixels = convolution.window.batch * per_image;
  const int64_t width = Shape{convolution.taps(), convolution.window.channels}.num_elements();
  const int64_t chunk = std::max<int64_t>(kChunkElements / width, 16);
  const int64_t row_bytes = convolution.output_channels * ElementSize(dtype);
  const auto run = [&](int64_t begin, int64_t end) {
    Patches patches(convolution, dtype, std::min(chunk, end - begin));
    for (int64_t row = begin; row < end; row += chunk) {
      patches.Select(row, std::min(end, row + chunk));
      if (convolution.pass != Pass::kInputGradient) patches.Gather(first);
      if (convolution.pass == Pass::kOutput) {
        Gemm(call, dtype, patches.Describe(), patches.data(), second.data(),
             result.mutable_raw<std::byte>() + row * row_bytes);
      } else if (convolution.pass == Pass::kInputGradient) {
        Gemm(call, dtype, patches.Describe(), second.raw<std::byte>() + row * row_bytes,
             first.data(), patches.data());
        patches.AddTo(result);
      } else {
        Gemm(call, dtype, patches.Describe(), patches.data(),
             second.raw<std::byte>() + row * row_bytes, result.mutable_data(), {}, row > 0);
      }
    }
  };

  const int64_t cost = width * (1 + convolution.group_outputs() / 8);
  if (convolution.pass == Pass::kOutput) {
    call.ParallelFor(pixels, cost, run);
    epilogue.Apply(call, result);
  } else if (convolution.pass == Pass::kInputGradient) {
    std::memset(result.mutable_data(), 0, result.num_bytes());
    // Patches overlap within an image.
    call.ParallelFor(convolution.window.batch, per_image * cost,
                     [&](int64_t begin, int64_t end) { run(begin * per_image, end * per_image); });
  } else {
    run(0, pixels);
  }
}

}  // namespace headrace::nn
