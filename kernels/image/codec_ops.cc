// Ops that decode and encode image files. A decoder goes by the file's first bytes and not by its
// own name, so DecodeJpeg, DecodePng and DecodeGif all read each other's formats.
#include <algorithm>
#include <limits>
#include <string>

#include "kernels/core/op_table.h"
#include "kernels/image/bmp_codec.h"
#include "kernels/image/families.h"
#include "kernels/image/gif_codec.h"
#include "kernels/image/jpeg_codec.h"
#include "kernels/image/png_codec.h"

namespace headrace {
namespace {

enum class Format { kJpeg, kPng, kGif, kBmp };

Format FormatOf(std::string_view file) {
  if (file.starts_with("\xFF\xD8\xFF")) return Format::kJpeg;
  if (file.starts_with("\x89PNG\r\n\x1A\n")) return Format::kPng;
  if (file.starts_with("GIF8")) return Format::kGif;
  Require(file.starts_with("BM"), "Unknown image file format: it must be JPEG, PNG, GIF or BMP");
  return Format::kBmp;
}

int ChannelsOf(const Call& c) {
  const auto channels = c.node().attrs.GetOr<int64_t>("channels", 3);
  Require(channels == 0 || channels == 1 || channels == 3 || channels == 4,
          "channels must be 0, 1, 3 or 4, not ", channels);
  return static_cast<int>(channels);
}

JpegReadOptions JpegOptionsOf(const Call& c) {
  JpegReadOptions options;
  options.channels = ChannelsOf(c);
  if (!c.node().attrs.Has("ratio")) return options;
  const int64_t ratio = c.attr<int64_t>("ratio");
  Require(ratio == 1 || ratio == 2 || ratio == 4 || ratio == 8, "ratio must be 1, 2, 4 or 8, not ",
          ratio);
  options.ratio = static_cast<int>(ratio);
  options.fancy_upscaling = c.attr<bool>("fancy_upscaling");
  options.recover_truncated = c.attr<bool>("try_recover_truncated");
  options.acceptable_fraction = c.attr<float>("acceptable_fraction");
  const auto& dct = c.attr<std::string>("dct_method");
  options.accurate_dct = dct == "INTEGER_ACCURATE";
  Require(options.accurate_dct || dct.empty() || dct == "INTEGER_FAST", "There is no dct_method '",
          dct, "'");
  return options;
}

// Rank 4 for a GIF file, else rank 3. The dtype is uint8, or uint16 if that keeps more.
Tensor DecodeAnyFormat(const Call& c, bool first_frame_only = false) {
  const auto& file = c.Scalar<std::string>(0);
  const int channels = ChannelsOf(c);
  switch (FormatOf(file)) {
    case Format::kJpeg:
      return DecodeJpeg(file, JpegOptionsOf(c));
    case Format::kPng:
      return DecodePng(file, channels,
                       c.output_type(0) == DType::kUInt8 ? DType::kUInt8 : DType::kUInt16);
    case Format::kGif:
      Require(channels == 0 || channels == 3, "A GIF image has 3 channels, not ", channels);
      return DecodeGif(file, first_frame_only);
    case Format::kBmp:
      break;
  }
  Require(c.node().op_name == "DecodeImage", "A BMP image needs DecodeBmp or DecodeImage");
  return DecodeBmp(file, channels);
}

// Bytes become the high bytes of uint16, and floats lie in [0, 1].
void SetImage(Call& c, Tensor image) {
  if (image.dtype() == c.output_type(0)) return c.set_output(0, std::move(image));
  c.Allocate(0, image.shape());
  Dispatch<uint8_t, uint16_t>(image.dtype(), [&]<typename T>() {
    if (c.output_type(0) == DType::kUInt16) {
      std::ranges::transform(image.flat<T>(), c.output<uint16_t>(0).begin(),
                             [](T x) { return x << 8; });
    } else {
      constexpr float kScale = 1.0 / std::numeric_limits<T>::max();
      std::ranges::transform(image.flat<T>(), c.output<float>(0).begin(),
                             [](T x) { return x * kScale; });
    }
  });
}

void DecodeStill(Call& c) {
  const Tensor image = DecodeAnyFormat(c);
  Require(image.rank() == 3 || image.dim(0) == 1, "An animation of ", image.dim(0),
          " frames needs DecodeGif or DecodeImage");
  SetImage(c, image.rank() == 3 ? image : image.Row(0));
}

void DecodeFrames(Call& c) {
  const Tensor image = DecodeAnyFormat(c);
  Shape shape = image.shape();
  if (shape.rank() == 3) shape.Insert(0, 1);
  c.set_output(0, image.Reshaped(std::move(shape)));
}

void DecodeImage(Call& c) {
  const bool expand = c.attr<bool>("expand_animations");
  const Tensor image = DecodeAnyFormat(c, !expand);
  SetImage(c, image.rank() == 3 || expand ? image : image.Row(0));
}

void DecodeBmpOnly(Call& c) {
  const auto& file = c.Scalar<std::string>(0);
  Require(FormatOf(file) == Format::kBmp, "DecodeBmp reads only BMP images");
  c.set_output(0, DecodeBmp(file, ChannelsOf(c)));
}

void DecodeAndCropJpeg(Call& c) {
  Require(c.input(1).shape() == Shape{4}, "crop_window must have shape [4], not ",
          c.input(1).shape());
  const std::span<const int32_t> window = c.input<int32_t>(1);
  JpegReadOptions options = JpegOptionsOf(c);
  options.crop = {window[0], window[1], window[2], window[3]};
  c.set_output(0, DecodeJpeg(c.Scalar<std::string>(0), options));
}

void EncodeJpegByAttrs(Call& c) {
  const auto& format = c.attr<std::string>("format");
  const int64_t channels = c.input(0).RequireRank(3, "image").dim(2);
  Require(format.empty() || channels == (format == "rgb" ? 3 : 1), "The format '", format,
          "' does not suit ", channels, " channels");
  c.output<std::string>(0)[0] =
      EncodeJpeg(c.input(0), {.quality = c.attr<int64_t>("quality"),
                              .progressive = c.attr<bool>("progressive"),
                              .optimize_size = c.attr<bool>("optimize_size"),
                              .chroma_downsampling = c.attr<bool>("chroma_downsampling"),
                              .density_per_inch = c.attr<std::string>("density_unit") == "in",
                              .x_density = static_cast<int>(c.attr<int64_t>("x_density")),
                              .y_density = static_cast<int>(c.attr<int64_t>("y_density")),
                              .xmp_metadata = c.attr<std::string>("xmp_metadata")});
}

void EncodeJpegAtQuality(Call& c) {
  JpegWriteOptions options;
  options.quality = c.ScalarInt(1);
  c.output<std::string>(0)[0] = EncodeJpeg(c.input(0), options);
}

void AllocatePngFiles(Call& c) {
  const Shape& shape = c.input(0).RequireMinRank(3, "image");
  Require(shape.num_elements() > 0, "The images must not be empty, but have shape ", shape);
  c.Allocate(0, shape.Sub(0, shape.rank() - 3));
}

void EncodePngFiles(Call& c) {
  const int64_t compression = c.attr<int64_t>("compression");
  Require(-1 <= compression && compression <= 9, "compression must be in [-1, 9], not ",
          compression);
  const std::span<std::string> files = c.output<std::string>(0);
  const Tensor& input = c.input(0);
  const Tensor images =
      input.Reshaped({std::ssize(files), input.dim(-3), input.dim(-2), input.dim(-1)});
  c.ParallelFor(images.dim(0), 50 * images.shape().Product(1, 4), [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      c.context().cancellation->ThrowIfCancelled();
      files[i] = EncodePng(images.Row(i), static_cast<int>(compression));
    }
  });
}

void DefineDecoders(OpTable& ops) {
  constexpr std::string_view kJpegAttrs =
      "channels: int = 0; ratio: int = 1; fancy_upscaling: bool = true;"
      "try_recover_truncated: bool = false; acceptable_fraction: float = 1.0;"
      "dct_method: string = ''";
  ops.Define(absl::StrCat("DecodeJpeg(contents: string) -> (image: uint8);", kJpegAttrs))
      .Heavy()
      .Cpu(DecodeStill);
  ops
      .Define(absl::StrCat(
          "DecodeAndCropJpeg(contents: string, crop_window: int32) -> (image: uint8);", kJpegAttrs))
      .Heavy()
      .Cpu(DecodeAndCropJpeg);
  ops.Define(
         "DecodePng(contents: string) -> (image: dtype); channels: int = 0;"
         "dtype: {uint8, uint16} = uint8")
      .Heavy()
      .Cpu(DecodeStill);
  ops.Define("DecodeGif(contents: string) -> (image: uint8)").Heavy().Cpu(DecodeFrames);
  ops.Define("DecodeBmp(contents: string) -> (image: uint8); channels: int = 0")
      .Heavy()
      .Cpu(DecodeBmpOnly);
  ops.Define(
         "DecodeImage(contents: string) -> (image: dtype); channels: int = 0;"
         "dtype: {uint8, uint16, float} = uint8; expand_animations: bool = true")
      .Heavy()
      .Cpu(DecodeImage);
  ops.Define(
         "ExtractJpegShape(contents: string) -> (image_shape: output_type);"
         "output_type: {index} = int32")
      .Shape([](Call& c) { c.Allocate(0, {3}); })
      .Cpu<Indices>(
          []<typename T>(Call& c) {
            const Shape shape = JpegShape(c.Scalar<std::string>(0));
            std::ranges::copy(shape.dims(), c.output<T>(0).begin());
          },
          "output_type");
}

}  // namespace

void DefineCodecOps(OpTable& ops) {
  DefineDecoders(ops);
  ops.Define(
         "EncodeJpeg(image: uint8) -> (contents: string); format: {'', 'grayscale', 'rgb'} = '';"
         "quality: int = 95; progressive: bool = false; optimize_size: bool = false;"
         "chroma_downsampling: bool = true; density_unit: {'in', 'cm'} = 'in';"
         "x_density: int = 300; y_density: int = 300; xmp_metadata: string = ''")
      .Shape(kScalars)
      .Heavy()
      .Cpu(EncodeJpegByAttrs);
  ops.Define("EncodeJpegVariableQuality(images: uint8, quality: int32) -> (contents: string)")
      .Shape(kScalars)
      .Heavy()
      .Cpu(EncodeJpegAtQuality);
  ops.Define(
         "EncodePng(image: T) -> (contents: string); compression: int = -1;"
         "T: {uint8, uint16} = uint8")
      .Shape(AllocatePngFiles)
      .Heavy()
      .Cpu(EncodePngFiles);
}

}  // namespace headrace
