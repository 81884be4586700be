// The geometry that convolutions and pooling share, in one to three spatial dimensions. Kernels
// work on channels-last data, and transpose anything else.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/core/call.h"

namespace headrace::nn {

// A window's positions on a batch of images.
struct Window {
  // Every field fits in an int32_t, apart from the padding and what follows from it.
  struct Axis {
    int64_t input = 1, output = 1;
    int64_t size = 1, stride = 1, dilation = 1;
    int64_t before = 0, after = 0;  // Padding.

    int64_t extent() const { return (size - 1) * dilation + 1; }
    // The input coordinate of the window's first tap, which may lie in the padding.
    int64_t Start(int64_t position) const { return position * stride - before; }
  };

  int64_t batch = 1;
  int64_t channels = 1;  // Of the input.
  int rank = 2;
  // Depth, height and width. Only the last `rank` are real.
  std::array<Axis, 3> axes;

  std::span<const Axis> real_axes() const { return std::span(axes).last(rank); }
  // For one image.
  int64_t input_pixels() const { return axes[0].input * axes[1].input * axes[2].input; }
  int64_t output_pixels() const { return axes[0].output * axes[1].output * axes[2].output; }
  Shape OutputShape(int64_t output_channels) const;

  // An output pixel, given by its index in the whole batch, as an image and the window's start.
  struct Origin {
    int64_t image;
    std::array<int64_t, 3> start;
  };
  Origin OriginOf(int64_t pixel) const;
  // The index in the whole batch of an input pixel.
  int64_t InputPixel(int64_t image, int64_t z, int64_t y, int64_t x) const {
    return ((image * axes[0].input + z) * axes[1].input + y) * axes[2].input + x;
  }
};

// A node's data_format.
class Layout {
 public:
  explicit Layout(const NodeInfo& node);

  bool channels_first() const { return channels_first_; }
  // These take a rank of at least two.
  Tensor ToChannelsLast(const Call& call, const Tensor& x) const;
  Tensor FromChannelsLast(const Call& call, Tensor x) const;
  Shape ToChannelsLast(Shape shape) const;
  // For a list with `width` entries for each dimension.
  std::vector<int64_t> ToChannelsLast(std::vector<int64_t> list, int width = 1) const;

 private:
  bool channels_first_ = false;
};

// How a node moves its window: its strides, dilations, padding and explicit_paddings.
class WindowAttrs {
 public:
  // `strides` has one entry for each dimension of the input. `unsupported` is the code for a stride
  // or dilation across images or channels.
  WindowAttrs(const NodeInfo& node, int spatial_rank, std::vector<int64_t> strides,
              Code unsupported, std::string_view dilations_attr = "dilations");

  const Layout& layout() const { return layout_; }
  int spatial_rank() const { return model_.rank; }

  // Places a window with the given spatial sizes on a channels-last input.
  Window Fit(const Shape& input, std::span<const int64_t> sizes) const;

 private:
  Layout layout_;
  bool same_padding_;
  Window model_;
};

// A list of `rank` positive int32_t values in the node's layout, checked and in channels-last
// order.
std::vector<int64_t> PerDimension(const Layout& layout, std::vector<int64_t> list, int rank,
                                  std::string_view name);

// The shape that an integer vector spells out.
Shape ShapeFrom(const Tensor& sizes, std::string_view name);

}  // namespace headrace::nn
