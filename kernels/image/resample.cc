#include "kernels/image/resample.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "kernels/math/cast.h"

namespace headrace {
namespace {

void AddScaled(const float* __restrict x, float weight, int64_t count, float* __restrict sum) {
  constexpr int kGroup = 16;  // The compiler vectorizes only loops of a known length.
  int64_t i = 0;
  for (; i + kGroup <= count; i += kGroup) {
    for (int k = 0; k < kGroup; ++k) sum[i + k] += weight * x[i + k];
  }
  for (; i < count; ++i) sum[i] += weight * x[i];
}

void FilterRow(const float* row, const AxisFilter& columns, int64_t channels, float* out) {
  for (int64_t x = 0; x < columns.size(); ++x) {
    const std::span<const AxisFilter::Tap> taps = columns[x];
    for (int64_t k = 0; k < channels; ++k) {
      float sum = 0;
      for (const auto [index, weight] : taps) sum += weight * row[index * channels + k];
      *out++ = sum;
    }
  }
}

void ApplyFilters(Call& c, const AxisFilter& rows, const AxisFilter& columns) {
  const Tensor images = CastTo(c, c.input(0), DType::kFloat);
  Tensor result = c.output_type(0) == DType::kFloat ? std::move(c.output(0))
                                                    : Tensor(DType::kFloat, c.output(0).shape());
  const int64_t height = images.dim(1), channels = images.dim(3);
  const int64_t row_size = images.dim(2) * channels, result_row_size = columns.size() * channels;
  const int64_t cost = row_size * (2 + height / rows.size()) + 8 * result_row_size;
  c.ParallelFor(images.dim(0) * rows.size(), cost, [&](int64_t begin, int64_t end) {
    std::vector<float> blend;
    for (int64_t i = begin; i < end; ++i) {
      c.context().cancellation->ThrowIfCancelled();
      const float* image = images.raw<float>() + i / rows.size() * height * row_size;
      blend.assign(row_size, 0);
      for (const auto [y, weight] : rows[i % rows.size()]) {
        AddScaled(image + y * row_size, weight, row_size, blend.data());
      }
      FilterRow(blend.data(), columns, channels, result.mutable_raw<float>() + i * result_row_size);
    }
  });
  c.set_output(0, CastTo(c, result, c.output_type(0)));
}

}  // namespace

void AxisFilter::Normalize() {
  const std::span<Tap> taps = std::span(taps_).subspan(starts_.back());
  float sum = 0;
  for (const Tap& tap : taps) sum += tap.weight;
  if (std::abs(sum) >= 1000 * std::numeric_limits<float>::min()) {
    for (Tap& tap : taps) tap.weight *= 1 / sum;
  } else {
    taps_.resize(starts_.back());
  }
}

AxisFilter AxisFilter::Transposed(int64_t source_size) const {
  AxisFilter result;
  result.taps_.resize(taps_.size());
  result.starts_.resize(source_size + 1);
  for (const Tap& tap : taps_) ++result.starts_[tap.index + 1];
  std::partial_sum(result.starts_.begin(), result.starts_.end(), result.starts_.begin());
  std::vector<size_t> next = result.starts_;
  for (int64_t pixel = 0; pixel < size(); ++pixel) {
    for (const Tap& tap : (*this)[pixel]) result.taps_[next[tap.index]++] = {pixel, tap.weight};
  }
  return result;
}

const Shape& RequireImages(const Tensor& images, std::string_view what) {
  const Shape& shape = images.RequireRank(4, what);
  Require(shape.Product(1, 3) > 0 &&
              std::max(shape.dim(1), shape.dim(2)) < std::numeric_limits<int32_t>::max(),
          "The height and width of ", what, " must be positive and fit in 32 bits, but it is ",
          shape);
  return shape;
}

Shape ImagesOfSize(int64_t count, const Tensor& size, int64_t channels) {
  Require(size.shape() == Shape{2}, "The size must have shape [2], not ", size.shape());
  const int64_t height = size.flat<int32_t>()[0], width = size.flat<int32_t>()[1];
  Require(height > 0 && width > 0, "The size must be positive, but is ", height, " by ", width);
  return {count, height, width, channels};
}

void AllocateResized(Call& c) {
  const Shape& shape = RequireImages(c.input(0), "images");
  Require(shape.dim(3) > 0, "The images must have at least one channel");
  c.Allocate(0, ImagesOfSize(shape.dim(0), c.input(1), shape.dim(3)));
}

void AllocateResizeGradient(Call& c) {
  const Shape& gradient = RequireImages(c.input(0), "grads");
  const Shape& original = RequireImages(c.input(1), "original_image");
  c.Allocate(0, {gradient.dim(0), original.dim(1), original.dim(2), gradient.dim(3)});
}

void Resample(Call& c, FilterMaker make_filter) {
  if (c.output(0).num_elements() == 0) return;
  const auto filter = [&](int axis) {
    return make_filter(c, axis, c.input(0).dim(axis), c.output(0).dim(axis));
  };
  ApplyFilters(c, filter(1), filter(2));
}

void ResampleGradient(Call& c, FilterMaker make_filter) {
  if (c.output(0).num_elements() == 0) return;
  const auto filter = [&](int axis) {
    const int64_t original = c.output(0).dim(axis);
    return make_filter(c, axis, original, c.input(0).dim(axis)).Transposed(original);
  };
  ApplyFilters(c, filter(1), filter(2));
}

}  // namespace headrace
