// Resizing and shifting with a choice of filter kernels, which widen to prevent aliasing.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/strings/match.h"
#include "kernels/core/op_table.h"
#include "kernels/image/families.h"
#include "kernels/image/resample.h"

namespace headrace {
namespace {

// Each kernel takes a distance in pixels.
template <int kRadius>
float Lanczos(float x) {
  if (x > kRadius) return 0;
  if (x <= 1e-3F) return 1;
  const float angle = std::numbers::pi_v<float> * x;
  return kRadius * std::sin(angle) * std::sin(angle / kRadius) / (angle * angle);
}

// Half a pixel wide, and cut off at three times that.
float Gaussian(float x) { return x < 1.5F ? std::exp(-2 * x * x) : 0; }

float Box(float x) { return x < 0.5F ? 1 : x == 0.5F ? 0.5F : 0; }

float Triangle(float x) { return std::max(1 - x, 0.0F); }

// The family of Mitchell and Netravali, "Reconstruction filters in computer graphics", with its
// parameters in sixths.
template <int kB, int kC>
float Cubic(float x) {
  constexpr float b = kB / 6.0F, c = kC / 6.0F;
  if (x >= 2) return 0;
  if (x < 1) return (((12 - 9 * b - 6 * c) * x + (12 * b + 6 * c - 18)) * x * x + 6 - 2 * b) / 6;
  return ((((-b - 6 * c) * x + 6 * b + 30 * c) * x - 12 * b - 48 * c) * x + 8 * b + 24 * c) / 6;
}

struct FilterKernel {
  std::string_view name;
  float radius;
  float (*weight)(float distance);
};

constexpr FilterKernel kFilterKernels[] = {
    {"lanczos1", 1, Lanczos<1>},
    {"lanczos3", 3, Lanczos<3>},
    {"lanczos5", 5, Lanczos<5>},
    {"gaussian", 1.5, Gaussian},
    {"box", 1, Box},
    {"triangle", 1, Triangle},
    {"keyscubic", 2, Cubic<0, 3>},
    {"mitchellcubic", 2, Cubic<2, 2>},
};

const FilterKernel& KernelOf(const Call& c) {
  const auto& name = c.attr<std::string>("kernel_type");
  for (const FilterKernel& kernel : kFilterKernels) {
    if (absl::EqualsIgnoreCase(kernel.name, name)) return kernel;
  }
  Fail(Code::kInvalidArgument, "There is no kernel_type '", name, "'");
}

template <KernelFunction Allocate>
void CheckTransformAnd(Call& c) {
  KernelOf(c);
  Require(c.input(2).shape() == Shape{2} && c.input(3).shape() == Shape{2},
          "scale and translation must have shape [2], but have ", c.input(2).shape(), " and ",
          c.input(3).shape());
  for (const float scale : c.input<float>(2)) {
    Require(scale > 0, "The scale must be positive, not ", scale);
  }
  Allocate(c);
}

AxisFilter TransformFilter(const Call& c, int axis, int64_t from, int64_t to) {
  const FilterKernel& kernel = KernelOf(c);
  const float step = 1 / c.input<float>(2)[axis - 1], origin = -step * c.input<float>(3)[axis - 1];
  const float widening = c.attr<bool>("antialias") ? std::max(step, 1.0F) : 1;
  const float reach = kernel.radius * widening;
  const auto clamp = [&](double x) { return static_cast<int64_t>(std::clamp(x, 0.0, from - 1.0)); };
  AxisFilter filter;
  for (int64_t i = 0; i < to; ++i) {
    // A pixel whose centre falls outside the source stays black.
    const float center = (static_cast<float>(i) + 0.5F) * step + origin;
    if (0 <= center && center <= static_cast<float>(from)) {
      const int64_t last = clamp(std::floor(center + reach - 0.5F));
      for (int64_t index = clamp(std::ceil(center - reach - 0.5F)); index <= last; ++index) {
        const float distance = std::abs(static_cast<float>(index) + 0.5F - center);
        filter.Add(index, kernel.weight(distance * (1 / widening)));
      }
      filter.Normalize();
    }
    filter.EndPixel();
  }
  return filter;
}

}  // namespace

void DefineScaleAndTranslateOps(OpTable& ops) {
  constexpr std::string_view kAttrs = "; kernel_type: string = 'lanczos3'; antialias: bool = true";
  ops.Define(absl::StrCat("ScaleAndTranslate(images: T, size: int32, scale: float, "
                          "translation: float) -> (resized_images: float);",
                          kPixelTypes, kAttrs))
      .Shape(CheckTransformAnd<AllocateResized>)
      .Heavy()
      .Cpu([](Call& c) { Resample(c, TransformFilter); });
  ops.Define(absl::StrCat("ScaleAndTranslateGrad(grads: T, original_image: T, scale: float, "
                          "translation: float) -> (output: T); T: {float}",
                          kAttrs))
      .Shape(CheckTransformAnd<AllocateResizeGradient>)
      .Heavy()
      .Cpu([](Call& c) { ResampleGradient(c, TransformFilter); });
}

}  // namespace headrace
