#include "kernels/image/bmp_codec.h"

#include <cstdlib>
#include <cstring>

namespace headrace {
namespace {

constexpr size_t kMinHeaderBytes = 32;
constexpr int64_t kMaxPixels = int64_t{1} << 28;

template <typename T>
int64_t ReadField(std::string_view file, size_t offset) {
  T value = 0;
  std::memcpy(&value, file.data() + offset, sizeof(T));
  return value;
}

}  // namespace

Tensor DecodeBmp(std::string_view file, int channels) {
  Require(channels != 1, "A BMP image cannot be decoded to 1 channel");
  Require(file.size() >= kMinHeaderBytes, "Invalid BMP image: the header is incomplete");
  const int64_t start = ReadField<int32_t>(file, 10), width = ReadField<int32_t>(file, 18);
  const int64_t signed_height = ReadField<int32_t>(file, 22), height = std::abs(signed_height);
  const int64_t depth = ReadField<int16_t>(file, 28) / 8;
  Require(depth == 1 || depth == 3 || depth == 4, "A BMP image must have 8, 24 or 32 bits a pixel");
  Require(width > 0 && height > 0 && width * height < kMaxPixels, "A BMP image cannot be ", width,
          " by ", height);
  const int64_t row_bytes = (depth * width + 3) / 4 * 4;
  Require(start >= 0 && start + height * row_bytes == std::ssize(file),
          "Invalid BMP image: the file's size does not agree with its header");

  if (channels == 0) channels = static_cast<int>(depth);
  Tensor image(DType::kUInt8, {height, width, channels});
  uint8_t* out = image.mutable_raw<uint8_t>();
  for (int64_t y = 0; y < height; ++y) {
    // Rows run upwards unless the height is negative, and pixels are blue, green, red, alpha.
    const char* pixel = file.data() + start + (signed_height < 0 ? y : height - 1 - y) * row_bytes;
    for (int64_t x = 0; x < width; ++x, pixel += depth) {
      for (int k = 0; k < std::min(channels, 3); ++k) *out++ = pixel[depth == 1 ? 0 : 2 - k];
      if (channels == 4) *out++ = depth == 4 ? pixel[3] : 0xFF;
    }
  }
  return image;
}

}  // namespace headrace
