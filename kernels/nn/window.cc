#include "kernels/nn/window.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <string>

#include "kernels/array/transpose.h"

namespace headrace::nn {
namespace {

constexpr int64_t kMaxSize = std::numeric_limits<int32_t>::max();

std::vector<int64_t> Dimensions(int rank) {
  std::vector<int64_t> order(rank);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

// Two entries for each dimension, in channels-last order.
std::vector<int64_t> ExplicitPaddings(const NodeInfo& node, const Layout& layout, int rank) {
  auto paddings = node.attrs.GetOr<std::vector<int64_t>>("explicit_paddings", {});
  if (node.attr<std::string>("padding") != "EXPLICIT") {
    Require(paddings.empty(), "explicit_paddings must be empty unless the padding is EXPLICIT");
    return std::vector<int64_t>(2 * rank);
  }
  Require(std::ssize(paddings) == 2 * rank, "explicit_paddings must have ", 2 * rank,
          " entries but has ", paddings.size());
  for (const int64_t padding : paddings) {
    Require(0 <= padding && padding <= kMaxSize, "The explicit padding ", padding,
            " is out of range");
  }
  paddings = layout.ToChannelsLast(std::move(paddings), 2);
  Require(paddings[0] + paddings[1] + paddings[2 * rank - 2] + paddings[2 * rank - 1] == 0,
          "The batch and channel dimensions cannot be padded");
  return paddings;
}

}  // namespace

Shape Window::OutputShape(int64_t output_channels) const {
  std::array<int64_t, 5> dims = {batch};
  for (int i = 0; i < rank; ++i) dims[i + 1] = real_axes()[i].output;
  dims[rank + 1] = output_channels;
  return Shape(std::span(dims).first(rank + 2));
}

Window::Origin Window::OriginOf(int64_t pixel) const {
  Origin origin = {};
  for (int i = 2; i >= 3 - rank; --i) {
    origin.start[i] = axes[i].Start(pixel % axes[i].output);
    pixel /= axes[i].output;
  }
  origin.image = pixel;
  return origin;
}

Layout::Layout(const NodeInfo& node) {
  const auto format = node.attrs.GetOr<std::string>("data_format", "");
  Require(format != "NCHW_VECT_C", "The data format NCHW_VECT_C is not supported");
  channels_first_ = format.starts_with("NC") || format == "CHANNELS_FIRST";
}

Tensor Layout::ToChannelsLast(const Call& call, const Tensor& x) const {
  return channels_first_ ? Transpose(call, x, ToChannelsLast(Dimensions(x.rank()))) : x;
}

Tensor Layout::FromChannelsLast(const Call& call, Tensor x) const {
  if (!channels_first_) return x;
  std::vector<int64_t> order = Dimensions(x.rank());
  std::rotate(order.begin() + 1, order.end() - 1, order.end());
  return Transpose(call, x, order);
}

Shape Layout::ToChannelsLast(Shape shape) const {
  return channels_first_ ? Shape(ToChannelsLast(shape.ToVector())) : std::move(shape);
}

std::vector<int64_t> Layout::ToChannelsLast(std::vector<int64_t> list, int width) const {
  if (channels_first_) std::rotate(list.begin() + width, list.begin() + 2 * width, list.end());
  return list;
}

WindowAttrs::WindowAttrs(const NodeInfo& node, int spatial_rank, std::vector<int64_t> strides,
                         Code unsupported, std::string_view dilations_attr)
    : layout_(node), same_padding_(node.attr<std::string>("padding") == "SAME") {
  const int rank = spatial_rank + 2;
  auto dilations = node.attrs.GetOr<std::vector<int64_t>>(dilations_attr, {});
  if (dilations.empty()) dilations.assign(rank, 1);
  dilations = PerDimension(layout_, std::move(dilations), rank, dilations_attr);
  strides = PerDimension(layout_, std::move(strides), rank, "strides");
  if (std::max({strides.front(), strides.back(), dilations.front(), dilations.back()}) > 1) {
    Fail(unsupported, "Strides and dilations in the batch and channel dimensions must be 1");
  }
  const std::vector<int64_t> paddings = ExplicitPaddings(node, layout_, rank);
  model_.rank = spatial_rank;
  for (int i = 1; i <= spatial_rank; ++i) {
    model_.axes[2 - spatial_rank + i] = {.stride = strides[i],
                                         .dilation = dilations[i],
                                         .before = paddings[2 * i],
                                         .after = paddings[2 * i + 1]};
  }
}

Window WindowAttrs::Fit(const Shape& input, std::span<const int64_t> sizes) const {
  Window window = model_;
  Require(input.rank() == window.rank + 2, "The input must have rank ", window.rank + 2,
          " but has shape ", input);
  window.batch = input.dim(0);
  window.channels = input.dim(-1);
  for (int i = 0; i < window.rank; ++i) {
    Window::Axis& axis = window.axes[3 - window.rank + i];
    axis.input = input.dim(i + 1);
    axis.size = sizes[i];
    Require(std::max(axis.input, axis.size) <= kMaxSize, "Spatial dimension ", i, " is too large");
    if (same_padding_) {
      axis.output = (axis.input + axis.stride - 1) / axis.stride;
      const int64_t padding =
          std::max<int64_t>(0, (axis.output - 1) * axis.stride + axis.extent() - axis.input);
      axis.before = padding / 2;
      axis.after = padding - axis.before;
    } else {
      // Rounding towards zero lets a window that is a little too large give an empty output.
      axis.output =
          (axis.input + axis.before + axis.after - axis.extent() + axis.stride) / axis.stride;
      Require(axis.output >= 0, "A window that spans ", axis.extent(),
              " elements is too large for spatial dimension ", i, " of ", input);
    }
  }
  return window;
}

std::vector<int64_t> PerDimension(const Layout& layout, std::vector<int64_t> list, int rank,
                                  std::string_view name) {
  Require(std::ssize(list) == rank, name, " must have ", rank, " entries but has ", list.size());
  for (const int64_t value : list) {
    Require(0 < value && value <= kMaxSize, name, " must be positive 32-bit values, not ", value);
  }
  return layout.ToChannelsLast(std::move(list));
}

Shape ShapeFrom(const Tensor& sizes, std::string_view name) {
  sizes.RequireRank(1, name);
  return Shape(sizes.ToInts());
}

}  // namespace headrace::nn
