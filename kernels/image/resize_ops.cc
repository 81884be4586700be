// Resizing by nearest neighbour, bilinear, bicubic and area interpolation. Positions are computed
// in float, as in TensorFlow, since their rounding decides which pixels are read.
#include <algorithm>
#include <cmath>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/image/families.h"
#include "kernels/image/resample.h"
#include "kernels/math/cast.h"

namespace headrace {
namespace {

// Where the pixels of a resized axis lie in the source.
struct AxisMap {
  AxisMap(const Call& c, int64_t from, int64_t to)
      : source_size(from),
        align_corners(c.attr<bool>("align_corners")),
        half_pixel(c.node().attrs.GetOr("half_pixel_centers", false)),
        scale(align_corners && from > 1 && to > 1 ? (from - 1) / static_cast<float>(to - 1)
                                                  : from / static_cast<float>(to)) {}

  float Position(int64_t pixel) const {
    return half_pixel ? (static_cast<float>(pixel) + 0.5F) * scale - 0.5F : pixel * scale;
  }
  int64_t Clamp(int64_t index) const { return std::clamp<int64_t>(index, 0, source_size - 1); }

  const int64_t source_size;
  const bool align_corners, half_pixel;
  const float scale;
};

template <KernelFunction Allocate>
void CheckAlignmentAnd(Call& c) {
  Require(!c.attr<bool>("align_corners") || !c.attr<bool>("half_pixel_centers"),
          "align_corners and half_pixel_centers cannot both be true");
  Allocate(c);
}

std::vector<int64_t> NearestPixels(const Call& c, int64_t from, int64_t to) {
  const AxisMap map(c, from, to);
  std::vector<int64_t> pixels(to);
  for (int64_t i = 0; i < to; ++i) {
    const float position = (static_cast<float>(i) + (map.half_pixel ? 0.5F : 0)) * map.scale;
    pixels[i] =
        map.Clamp(map.align_corners ? std::llround(position) : static_cast<int64_t>(position));
  }
  return pixels;
}

void ResizeNearest(Call& c) {
  const Tensor& images = c.input(0);
  Tensor& result = c.output(0);
  if (result.num_elements() == 0) return;
  const int64_t height = result.dim(1), channels = result.dim(3);
  const std::vector<int64_t> rows = NearestPixels(c, images.dim(1), height);
  const std::vector<int64_t> columns = NearestPixels(c, images.dim(2), result.dim(2));
  const int64_t row_size = result.dim(2) * channels, source_row_size = images.dim(2) * channels;
  DispatchBySize(images.dtype(), [&]<typename T>() {
    c.ParallelFor(result.dim(0) * height, 2 * row_size, [&](int64_t begin, int64_t end) {
      T* out = result.mutable_raw<T>() + begin * row_size;
      for (int64_t i = begin; i < end; ++i) {
        const T* row =
            images.raw<T>() + (i / height * images.dim(1) + rows[i % height]) * source_row_size;
        for (const int64_t x : columns) out = std::copy_n(row + x * channels, channels, out);
      }
    });
  });
}

template <typename T>
void ResizeNearestGradient(Call& c) {
  const Tensor& gradient = c.input(0);
  const Shape& shape = c.output(0).shape();
  std::ranges::fill(c.output<T>(0), 0);
  if (gradient.num_elements() == 0) return;
  const std::vector<int64_t> rows = NearestPixels(c, shape.dim(1), gradient.dim(1));
  const std::vector<int64_t> columns = NearestPixels(c, shape.dim(2), gradient.dim(2));
  const int64_t image_size = gradient.shape().Product(1, 4), channels = shape.dim(3);
  c.ParallelFor(shape.dim(0), 2 * image_size, [&](int64_t begin, int64_t end) {
    const T* in = gradient.raw<T>() + begin * image_size;
    for (int64_t image = begin; image < end; ++image) {
      for (const int64_t y : rows) {
        T* row = &c.output<T>(0)[(image * shape.dim(1) + y) * shape.dim(2) * channels];
        for (const int64_t x : columns) {
          for (int64_t k = 0; k < channels; ++k) row[x * channels + k] += *in++;
        }
      }
    }
  });
}

// A position between two pixels.
struct Between {
  int64_t first, second;
  float fraction;
};

std::vector<Between> BilinearPositions(const Call& c, int64_t from, int64_t to) {
  const AxisMap map(c, from, to);
  std::vector<Between> positions(to);
  for (int64_t i = 0; i < to; ++i) {
    const float position = map.Position(i), whole = std::floor(position);
    positions[i] = {map.Clamp(static_cast<int64_t>(whole)),
                    map.Clamp(static_cast<int64_t>(std::ceil(position))), position - whole};
  }
  return positions;
}

template <typename T>
void InterpolateRow(const T* top, const T* bottom, float fraction, std::span<const Between> columns,
                    int64_t channels, float* out) {
  const auto mix = [](float a, float b, float t) { return a + (b - a) * t; };
  for (const Between& x : columns) {
    const int64_t left = x.first * channels, right = x.second * channels;
    for (int64_t k = 0; k < channels; ++k) {
      *out++ = mix(mix(top[left + k], top[right + k], x.fraction),
                   mix(bottom[left + k], bottom[right + k], x.fraction), fraction);
    }
  }
}

// Not a Resample, whose weighted sums would not keep a flat region exactly flat.
void ResizeBilinear(Call& c) {
  Tensor& result = c.output(0);
  if (result.num_elements() == 0) return;
  if (result.shape() == c.input(0).shape()) {
    return c.set_output(0, CastTo(c, c.input(0), DType::kFloat));
  }
  // Freshly decoded pictures are read as they are: a large one is mostly skipped.
  const Tensor images =
      c.input(0).dtype() == DType::kUInt8 ? c.input(0) : CastTo(c, c.input(0), DType::kFloat);
  const int64_t height = result.dim(1), channels = result.dim(3);
  const std::vector<Between> rows = BilinearPositions(c, images.dim(1), height);
  const std::vector<Between> columns = BilinearPositions(c, images.dim(2), result.dim(2));
  const int64_t row_size = result.dim(2) * channels, source_row_size = images.dim(2) * channels;
  Dispatch<uint8_t, float>(images.dtype(), [&]<typename T>() {
    c.ParallelFor(result.dim(0) * height, 8 * row_size, [&](int64_t begin, int64_t end) {
      for (int64_t i = begin; i < end; ++i) {
        const T* image = images.raw<T>() + i / height * images.dim(1) * source_row_size;
        const Between& y = rows[i % height];
        InterpolateRow(image + y.first * source_row_size, image + y.second * source_row_size,
                       y.fraction, columns, channels, result.mutable_raw<float>() + i * row_size);
      }
    });
  });
}

AxisFilter BilinearFilter(const Call& c, int /*axis*/, int64_t from, int64_t to) {
  AxisFilter filter;
  for (const Between& position : BilinearPositions(c, from, to)) {
    filter.Add(position.first, 1 - position.fraction);
    filter.Add(position.second, position.fraction);
    filter.EndPixel();
  }
  return filter;
}

// Keys' cubic convolution. With half-pixel centres it ignores what lies past the edge; without, it
// repeats the edge and sharpens more.
AxisFilter BicubicFilter(const Call& c, int /*axis*/, int64_t from, int64_t to) {
  constexpr float kSteps = 1024;  // TensorFlow looks its weights up in a table of this size.
  const AxisMap map(c, from, to);
  const double a = map.half_pixel ? -0.5 : -0.75;
  AxisFilter filter;
  for (int64_t i = 0; i < to; ++i) {
    const float position = map.Position(i), whole = std::floor(position);
    const double fraction = std::rint((position - whole) * kSteps) / kSteps;
    for (int offset = -1; offset <= 2; ++offset) {
      const int64_t index = static_cast<int64_t>(whole) + offset;
      if (map.half_pixel && index != map.Clamp(index)) continue;
      const double x = std::abs(offset - fraction);
      filter.Add(map.Clamp(index),
                 x <= 1 ? ((a + 2) * x - (a + 3)) * x * x + 1 : a * (((x - 5) * x + 8) * x - 4));
    }
    if (map.half_pixel) filter.Normalize();
    filter.EndPixel();
  }
  return filter;
}

// Weighs each source pixel by how much of it the resized one covers.
AxisFilter AreaFilter(const Call& c, int /*axis*/, int64_t from, int64_t to) {
  const AxisMap map(c, from, to);
  AxisFilter filter;
  for (int64_t i = 0; i < to; ++i) {
    const double begin = map.Position(i), end = map.Position(i + 1);
    for (auto index = static_cast<int64_t>(begin); static_cast<double>(index) < end; ++index) {
      const double covered = std::min<double>(index + 1, end) - std::max<double>(index, begin);
      filter.Add(map.Clamp(index), covered / map.scale);
    }
    filter.EndPixel();
  }
  return filter;
}

OpBuilder DefineResize(OpTable& ops, std::string_view signature, std::string_view dtypes) {
  return ops
      .Define(absl::StrCat(signature, ";", dtypes,
                           "; align_corners: bool = false; half_pixel_centers: bool = false"))
      .Heavy();
}

}  // namespace

void DefineResizeOps(OpTable& ops) {
  DefineResize(ops, "ResizeNearestNeighbor(images: T, size: int32) -> (resized_images: T)",
               kPixelTypes)
      .Shape(CheckAlignmentAnd<AllocateResized>)
      .Cpu(ResizeNearest);
  DefineResize(ops, "ResizeNearestNeighborGrad(grads: T, size: int32) -> (output: T)",
               "T: {floats, uint8, int8, int32}")
      .Shape([](Call& c) {
        const Shape& shape = c.input(0).RequireRank(4, "grads");
        c.Allocate(0, ImagesOfSize(shape.dim(0), c.input(1), shape.dim(3)));
      })
      .Float16ViaFloat()
      .Cpu<Floats, uint8_t, int8_t, int32_t>(
          []<typename T>(Call& c) { ResizeNearestGradient<T>(c); });

  DefineResize(ops, "ResizeBilinear(images: T, size: int32) -> (resized_images: float)",
               kPixelTypes)
      .Shape(CheckAlignmentAnd<AllocateResized>)
      .Cpu(ResizeBilinear);
  DefineResize(ops, "ResizeBilinearGrad(grads: float, original_image: T) -> (output: T)",
               "T: {floats}")
      .Shape(CheckAlignmentAnd<AllocateResizeGradient>)
      .Cpu([](Call& c) { ResampleGradient(c, BilinearFilter); });

  DefineResize(ops, "ResizeBicubic(images: T, size: int32) -> (resized_images: float)", kPixelTypes)
      .Shape(CheckAlignmentAnd<AllocateResized>)
      .Cpu([](Call& c) { Resample(c, BicubicFilter); });
  DefineResize(ops, "ResizeBicubicGrad(grads: float, original_image: T) -> (output: T)",
               "T: {float, double}")
      .Shape(CheckAlignmentAnd<AllocateResizeGradient>)
      .Cpu([](Call& c) { ResampleGradient(c, BicubicFilter); });

  ops.Define(absl::StrCat("ResizeArea(images: T, size: int32) -> (resized_images: float);",
                          kPixelTypes, "; align_corners: bool = false"))
      .Shape(AllocateResized)
      .Heavy()
      .Cpu([](Call& c) { Resample(c, AreaFilter); });
}

}  // namespace headrace
