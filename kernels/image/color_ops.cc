// Conversions between RGB and HSV, and changes of hue, saturation and contrast. A hue is a fraction
// of a turn.
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/image/families.h"
#include "kernels/math/cast.h"

namespace headrace {
namespace {

template <typename T>
using Pixel = std::array<T, 3>;

template <typename T>
Pixel<T> ToHsv(const Pixel<T>& rgb) {
  const auto [r, g, b] = rgb;
  const T value = std::max({r, g, b}), range = value - std::min({r, g, b});
  const T sixths = r == value   ? (g - b) / range
                   : g == value ? (b - r) / range + 2
                                : (r - g) / range + 4;
  const T hue = range > 0 ? sixths / 6 : 0;
  return {hue < 0 ? hue + 1 : hue, value > 0 ? range / value : 0, value};
}

// The colour of this hue whose channels run from `low` to `high`.
template <typename T>
Pixel<T> Shade(T hue, T low, T high) {
  const auto channel = [&](T strength) {
    return low + (high - low) * std::clamp<T>(strength, 0, 1);
  };
  return {channel(std::abs(6 * hue - 3) - 1), channel(2 - std::abs(6 * hue - 2)),
          channel(2 - std::abs(6 * hue - 4))};
}

template <typename T>
Pixel<T> ToRgb(const Pixel<T>& hsv) {
  return Shade(hsv[0], (1 - hsv[1]) * hsv[2], hsv[2]);
}

template <int kMinRank>
void AllocatePixels(Call& c) {
  const Shape& shape = c.input(0).RequireMinRank(kMinRank, "images");
  Require(shape.dim(-1) == 3, "The images must have 3 channels, but have shape ", shape);
  c.AllocateReusing(0, shape, {0});
}

template <typename T, typename Function>
void MapPixels(Call& c, Function function) {
  constexpr int64_t kCost = 40;
  const T* in = c.input<T>(0).data();
  T* out = c.output<T>(0).data();
  c.ParallelFor(c.input(0).num_elements() / 3, kCost, [&](int64_t begin, int64_t end) {
    for (int64_t i = 3 * begin; i < 3 * end; i += 3) {
      std::ranges::copy(function(Pixel<T>{in[i], in[i + 1], in[i + 2]}), out + i);
    }
  });
}

void AdjustHue(Call& c) {
  MapPixels<float>(c, [delta = c.Scalar<float>(1)](const Pixel<float>& rgb) {
    const float hue = ToHsv(rgb)[0] + delta;
    return Shade(hue - std::floor(hue), std::ranges::min(rgb), std::ranges::max(rgb));
  });
}

void AdjustSaturation(Call& c) {
  MapPixels<float>(c, [scale = c.Scalar<float>(1)](const Pixel<float>& rgb) {
    const auto [hue, saturation, value] = ToHsv(rgb);
    return ToRgb<float>({hue, std::clamp(saturation * scale, 0.0F, 1.0F), value});
  });
}

void AllocateImages(Call& c) { c.AllocateReusing(0, c.input(0).RequireMinRank(3, "images"), {0}); }

// Scales each channel's distances from its mean over the image.
void AdjustContrast(Call& c) {
  const float factor = c.Scalar<float>(1);
  const Tensor images = CastTo(c, c.input(0), DType::kFloat);
  if (images.num_elements() == 0) return;
  const int64_t channels = images.dim(-1), pixels = images.dim(-3) * images.dim(-2);
  const int64_t size = pixels * channels;
  c.ParallelFor(images.num_elements() / size, 4 * size, [&](int64_t begin, int64_t end) {
    for (int64_t image = begin; image < end; ++image) {
      const float* in = images.raw<float>() + image * size;
      float* out = c.output<float>(0).data() + image * size;
      std::vector<double> sums(channels);
      for (int64_t i = 0; i < size; i += channels) {
        for (int64_t k = 0; k < channels; ++k) sums[k] += in[i + k];
      }
      std::vector<float> means(channels);
      for (int64_t k = 0; k < channels; ++k) means[k] = sums[k] / pixels;
      for (int64_t i = 0; i < size; i += channels) {
        for (int64_t k = 0; k < channels; ++k)
          out[i + k] = (in[i + k] - means[k]) * factor + means[k];
      }
    }
  });
}

void AdjustContrastAndClip(Call& c) {
  const float min = c.Scalar<float>(2), max = c.Scalar<float>(3);
  AdjustContrast(c);
  for (float& x : c.output<float>(0)) x = std::max(std::min(x, max), min);
}

}  // namespace

void DefineColorOps(OpTable& ops) {
  ops.Define("RGBToHSV(images: T) -> (output: T); T: {floats} = float")
      .Shape(AllocatePixels<1>)
      .Float16ViaFloat()
      .Cpu<Floats>([]<typename T>(Call& c) { MapPixels<T>(c, ToHsv<T>); });
  ops.Define("HSVToRGB(images: T) -> (output: T); T: {floats} = float")
      .Shape(AllocatePixels<1>)
      .Float16ViaFloat()
      .Cpu<Floats>([]<typename T>(Call& c) { MapPixels<T>(c, ToRgb<T>); });
  ops.Define("AdjustHue(images: T, delta: float) -> (output: T); T: {half, float} = float")
      .Shape(AllocatePixels<3>)
      .Float16ViaFloat()
      .CpuFor<float>(AdjustHue);
  ops.Define("AdjustSaturation(images: T, scale: float) -> (output: T); T: {half, float} = float")
      .Shape(AllocatePixels<3>)
      .Float16ViaFloat()
      .CpuFor<float>(AdjustSaturation);
  ops.Define(
         "AdjustContrastv2(images: T, contrast_factor: float) -> (output: T);"
         "T: {half, float} = float")
      .Shape(AllocateImages)
      .Float16ViaFloat()
      .CpuFor<float>(AdjustContrast);
  ops.Define(
         "AdjustContrast(images: T, contrast_factor: float, min_value: float, max_value: float) -> "
         "(output: float); T: {index, uint8, int8, int16, float, double}")
      .Shape(AllocateImages)
      .Cpu(AdjustContrastAndClip);
}

}  // namespace headrace
