#include "kernels/image/png_codec.h"

#include <png.h>

#include <array>
#include <cstring>
#include <new>

#include "absl/cleanup/cleanup.h"

namespace headrace {
namespace {

constexpr int64_t kMaxPixels = int64_t{1} << 29;

// The library requires only that this not return. Unwinding, unlike longjmp, runs destructors.
[[noreturn]] void ThrowError(png_structp /*png*/, png_const_charp message) {
  Fail(Code::kInvalidArgument, "Invalid PNG image: ", message);
}

void IgnoreWarning(png_structp /*png*/, png_const_charp /*message*/) {}

void ReadBytes(png_structp png, png_bytep out, size_t size) {
  auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
  if (size > rest.size()) ThrowError(png, "the file ends too soon");
  std::memcpy(out, rest.data(), size);
  rest.remove_prefix(size);
}

void WriteBytes(png_structp png, png_bytep bytes, size_t size) {
  static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<char*>(bytes), size);
}

// Asks for the conversions that give `channels`, and returns how many that is.
int SelectChannels(png_structp png, png_infop info, int channels) {
  const int type = png_get_color_type(png, info), bits = png_get_bit_depth(png, info);
  const bool palette = type == PNG_COLOR_TYPE_PALETTE;
  const bool grey = (type & PNG_COLOR_MASK_COLOR) == 0, alpha = (type & PNG_COLOR_MASK_ALPHA) != 0;
  const bool transparent_key = png_get_valid(png, info, PNG_INFO_tRNS) != 0;
  if (channels == 0) channels = palette ? (transparent_key ? 4 : 3) : png_get_channels(png, info);

  if (channels % 2 == 1) {
    if (alpha || transparent_key) png_set_strip_alpha(png);
  } else if (!alpha && transparent_key) {
    png_set_tRNS_to_alpha(png);
  } else if (!alpha) {
    // As in TensorFlow, this is not scaled up along with samples of fewer than 8 bits.
    png_set_add_alpha(png, (1U << bits) - 1, PNG_FILLER_AFTER);
  }
  if (grey && bits < 8) png_set_expand_gray_1_2_4_to_8(png);
  if (palette) png_set_palette_to_rgb(png);
  if (grey && channels >= 3) png_set_gray_to_rgb(png);
  if (!grey && channels < 3) {
    png_set_rgb_to_gray(png, PNG_ERROR_ACTION_NONE, 0.299, 0.587);  // The weights of BT.601.
  }
  return channels;
}

Tensor StretchTo16Bits(const Tensor& image) {
  Tensor wide(DType::kUInt16, image.shape());
  uint16_t* out = wide.mutable_raw<uint16_t>();
  for (const uint8_t x : image.flat<uint8_t>()) *out++ = x * 0x101;
  return wide;
}

}  // namespace

Tensor DecodePng(std::string_view file, int channels, DType dtype) {
  png_structp png =
      png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, ThrowError, IgnoreWarning);
  png_infop info = png_create_info_struct(png);
  const absl::Cleanup destroy = [&] { png_destroy_read_struct(&png, &info, nullptr); };
  if (info == nullptr) throw std::bad_alloc();
  png_set_read_fn(png, &file, ReadBytes);
  png_read_info(png, info);
  const int64_t height = png_get_image_height(png, info), width = png_get_image_width(png, info);
  Require(height * width < kMaxPixels, "A PNG image of ", width, " by ", height, " is too large");

  channels = SelectChannels(png, info, channels);
  const bool wide = dtype == DType::kUInt16 && png_get_bit_depth(png, info) == 16;
  if (wide) {
    png_set_swap(png);
  } else {
    png_set_strip_16(png);
  }
  png_set_packing(png);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);

  Tensor image(wide ? DType::kUInt16 : DType::kUInt8, {height, width, channels});
  const size_t row_bytes = width * channels * ElementSize(image.dtype());
  Require(png_get_rowbytes(png, info) == row_bytes, "This PNG image cannot be decoded to ",
          channels, " channels");
  for (int pass = 0; pass < passes; ++pass) {
    for (int64_t y = 0; y < height; ++y) {
      png_read_row(png, image.mutable_raw<png_byte>() + y * row_bytes, nullptr);
    }
  }
  png_read_end(png, info);
  return image.dtype() == dtype ? image : StretchTo16Bits(image);
}

std::string EncodePng(const Tensor& image, int compression) {
  constexpr std::array kColorTypes = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                      PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
  constexpr int kLargestMemoryLevel = 9;
  const int64_t height = image.dim(0), width = image.dim(1), channels = image.dim(2);
  Require(1 <= channels && channels <= 4, "A PNG image has 1 to 4 channels, not ", channels);
  Require(0 < height * width && height * width < kMaxPixels, "A PNG image cannot have the shape ",
          image.shape());

  std::string file;
  png_structp png =
      png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, ThrowError, IgnoreWarning);
  png_infop info = png_create_info_struct(png);
  const absl::Cleanup destroy = [&] { png_destroy_write_struct(&png, &info); };
  if (info == nullptr) throw std::bad_alloc();
  png_set_write_fn(png, &file, WriteBytes, [](png_structp) {});
  png_set_compression_level(png, compression);
  png_set_compression_mem_level(png, kLargestMemoryLevel);
  const size_t sample_bytes = ElementSize(image.dtype());
  png_set_IHDR(png, info, width, height, static_cast<int>(8 * sample_bytes),
               kColorTypes[channels - 1], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
               PNG_FILTER_TYPE_DEFAULT);
  png_write_info(png, info);
  png_set_swap(png);
  for (int64_t y = 0; y < height; ++y) {
    png_write_row(png, image.raw<png_byte>() + y * width * channels * sample_bytes);
  }
  png_write_end(png, nullptr);
  return file;
}

}  // namespace headrace
