// Warps images, as for random rotations and zooms. The transform [a, b, c, d, e, f, g, h] fills the
// pixel (x, y) from ((ax + by + c) / k, (dx + ey + f) / k), where k = gx + hy + 1.
#include <algorithm>
#include <cmath>

#include "kernels/core/op_table.h"
#include "kernels/image/families.h"
#include "kernels/image/resample.h"
#include "kernels/math/cast.h"

namespace headrace {
namespace {

// What lies beyond the edges: each of these brings a position back towards [0, size - 1].
using EdgeRule = float (*)(float position, float size);

float Stay(float position, float /*size*/) { return position; }

float Clamp(float position, float size) { return std::max(std::min(position, size - 1), 0.0F); }

float Reflect(float position, float size) {
  if (position < 0) {
    position = std::fmod(position, 2 * size);
    return Clamp(position < -size ? position + 2 * size : -position - 1, size);
  }
  position = std::fmod(position, 2 * size);
  return Clamp(position >= size ? 2 * size - position - 1 : position, size);
}

float Wrap(float position, float size) {
  if (size <= 1) return 0;
  if (position < 0) return Clamp(position + size * (std::trunc(-position / (size - 1)) + 1), size);
  if (position > size - 1) position -= size * std::trunc(position / (size - 1));
  return Clamp(position, size);
}

EdgeRule EdgeRuleOf(const std::string& mode) {
  if (mode == "REFLECT") return Reflect;
  if (mode == "WRAP") return Wrap;
  if (mode == "NEAREST") return Clamp;
  Require(mode == "CONSTANT", "There is no fill_mode '", mode, "'");
  return Stay;
}

template <typename T>
class Warp {
 public:
  Warp(const Call& c, const Tensor& images, T fill)
      : images_(images.raw<T>()),
        height_(images.dim(1)),
        width_(images.dim(2)),
        channels_(images.dim(3)),
        edge_rule_(EdgeRuleOf(c.attr<std::string>("fill_mode"))),
        nearest_(c.attr<std::string>("interpolation") == "NEAREST"),
        fill_(fill) {}

  void FillPixel(int64_t image, const float* t, float out_y, float out_x, T* out) const {
    const float k = t[6] * out_x + t[7] * out_y + 1;
    if (k == 0) {
      std::fill_n(out, channels_, fill_);
      return;
    }
    const float x = edge_rule_((t[0] * out_x + t[1] * out_y + t[2]) / k, width_);
    const float y = edge_rule_((t[3] * out_x + t[4] * out_y + t[5]) / k, height_);
    if (nearest_) {
      const T* pixel = Find(image, std::round(y), std::round(x));
      for (int64_t i = 0; i < channels_; ++i) out[i] = Read(pixel, i);
      return;
    }
    const float top = std::floor(y), left = std::floor(x);
    const T *a = Find(image, top, left), *b = Find(image, top, left + 1);
    const T *d = Find(image, top + 1, left), *e = Find(image, top + 1, left + 1);
    for (int64_t i = 0; i < channels_; ++i) {
      const auto across = [&](const T* first, const T* second) {
        return (left + 1 - x) * static_cast<float>(Read(first, i)) +
               (x - left) * static_cast<float>(Read(second, i));
      };
      out[i] = (top + 1 - y) * across(a, b) + (y - top) * across(d, e);
    }
  }

 private:
  // Null outside the image.
  const T* Find(int64_t image, double y, double x) const {
    if (!(0 <= y && y < height_ && 0 <= x && x < width_)) return nullptr;
    return images_ +
           ((image * height_ + static_cast<int64_t>(y)) * width_ + static_cast<int64_t>(x)) *
               channels_;
  }
  T Read(const T* pixel, int64_t channel) const {
    return pixel == nullptr ? fill_ : pixel[channel];
  }

  const T* const images_;
  const int64_t height_, width_, channels_;
  const EdgeRule edge_rule_;
  const bool nearest_;
  const T fill_;
};

void AllocateWarped(Call& c) {
  const Shape& images = c.input(0).RequireRank(4, "images");
  const Shape& transforms = c.input(1).RequireRank(2, "transforms");
  Require((transforms.dim(0) == 1 || transforms.dim(0) == images.dim(0)) && transforms.dim(1) == 8,
          "transforms must have 8 columns, and one row or one for each image, but is ", transforms);
  const auto& interpolation = c.attr<std::string>("interpolation");
  Require(interpolation == "NEAREST" || interpolation == "BILINEAR", "There is no interpolation '",
          interpolation, "'");
  c.Allocate(0, ImagesOfSize(images.dim(0), c.input(2), images.dim(3)));
}

void WarpImages(Call& c) {
  // Float holds every value of the narrower dtypes exactly.
  const DType dtype = c.output_type(0);
  const DType wide =
      ElementSize(dtype) < 4 || dtype == DType::kFloat ? DType::kFloat : DType::kDouble;
  const Tensor fill = CastTo(
      c, CastTo(c, Tensor::Scalar(c.num_inputs() > 3 ? c.Scalar<float>(3) : 0.0F), dtype), wide);
  const Tensor images = CastTo(c, c.input(0), wide);
  Tensor result(wide, c.output(0).shape());
  if (result.num_elements() == 0) return;
  const int64_t height = result.dim(1), width = result.dim(2), channels = result.dim(3);
  Dispatch<Floats>(wide, [&]<typename T>() {
    const Warp<T> warp(c, images, fill.scalar<T>());
    c.ParallelFor(result.dim(0) * height, width * (60 + 10 * channels),
                  [&](int64_t begin, int64_t end) {
                    for (int64_t row = begin; row < end; ++row) {
                      const int64_t image = row / height;
                      const float* transform = &c.input<float>(1)[image % c.input(1).dim(0) * 8];
                      for (int64_t x = 0; x < width; ++x) {
                        warp.FillPixel(image, transform, row % height, x,
                                       result.mutable_raw<T>() + (row * width + x) * channels);
                      }
                    }
                  });
  });
  c.set_output(0, CastTo(c, result, dtype));
}

}  // namespace

void DefineProjectiveOps(OpTable& ops) {
  for (const std::string_view inputs :
       {"V2(images: dtype, transforms: float, output_shape: int32)",
        "V3(images: dtype, transforms: float, output_shape: int32, fill_value: float)"}) {
    ops.Define(absl::StrCat("ImageProjectiveTransform", inputs,
                            " -> (transformed_images: dtype); dtype: {floats, index, uint8};"
                            "interpolation: string; fill_mode: string = 'CONSTANT'"))
        .Shape(AllocateWarped)
        .Heavy()
        .Cpu(WarpImages);
  }
}

}  // namespace headrace
