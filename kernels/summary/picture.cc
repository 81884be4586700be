#include "kernels/summary/picture.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "kernels/image/png_codec.h"

namespace headrace {
namespace {

template <typename T>
bool AllFinite(std::span<const T> pixel) {
  return std::ranges::all_of(pixel, [](T x) { return std::isfinite(x); });
}

uint8_t ToByte(double x) { return x > 0 ? static_cast<uint8_t>(std::min(x, 255.0)) : 0; }

template <typename T>
Tensor ToBytes(const Tensor& image, std::span<const uint8_t> bad_color) {
  const std::span<const T> values = image.flat<T>();
  const size_t depth = image.dim(2);
  float lowest = 0, largest = 0;
  for (size_t i = 0; i < values.size(); i += depth) {
    if (!AllFinite(values.subspan(i, depth))) continue;
    for (const float x : values.subspan(i, depth)) {
      lowest = std::min(lowest, x);
      largest = std::max(largest, std::abs(x));
    }
  }
  constexpr float kNegligible = 1e-6;
  const float offset = lowest < 0 ? 128 : 0;
  const float scale = largest < kNegligible ? 0 : (255 - offset) / largest;

  Tensor bytes(DType::kUInt8, image.shape());
  uint8_t* out = bytes.mutable_raw<uint8_t>();
  for (size_t i = 0; i < values.size(); i += depth) {
    const bool finite = AllFinite(values.subspan(i, depth));
    for (size_t k = 0; k < depth; ++k) {
      out[i + k] = finite ? ToByte(values[i + k] * scale + offset) : bad_color[k];
    }
  }
  return bytes;
}

}  // namespace

std::string RenderImage(const Tensor& image, const Tensor& bad_color) {
  if (image.dtype() == DType::kUInt8) return EncodePng(image);
  Require(bad_color.dtype() == DType::kUInt8 && bad_color.rank() == 1 &&
              bad_color.dim(0) >= image.dim(2),
          "bad_color must be a uint8 vector with an element for each channel");
  const auto to_bytes = image.dtype() == DType::kDouble ? ToBytes<double> : ToBytes<float>;
  return EncodePng(to_bytes(image, bad_color.flat<uint8_t>()));
}

}  // namespace headrace
