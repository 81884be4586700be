#include "kernels/image/gif_codec.h"

#include <gif_lib.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "absl/cleanup/cleanup.h"

namespace headrace {
namespace {

constexpr int64_t kMaxPixels = int64_t{1} << 29;
constexpr int64_t kChannels = 3;

// What remains of a file, and of the pixels that it may unpack to.
struct Reader {
  std::string_view rest;
  int frames = 0;
  int64_t pixels = 0;
};

// Also where the frames' sizes are seen before the library fills memory with them.
int ReadBytes(GifFileType* gif, GifByteType* out, int count) {
  Reader& reader = *static_cast<Reader*>(gif->UserData);
  for (; reader.frames < gif->ImageCount; ++reader.frames) {
    const GifImageDesc& frame = gif->SavedImages[reader.frames].ImageDesc;
    reader.pixels += int64_t{frame.Width} * frame.Height;
  }
  if (reader.pixels >= kMaxPixels) return 0;
  const size_t copied = reader.rest.copy(reinterpret_cast<char*>(out), count);
  reader.rest.remove_prefix(copied);
  return static_cast<int>(copied);
}

[[noreturn]] void FailInvalid(int error) {
  const char* reason = GifErrorString(error);
  Fail(Code::kInvalidArgument, "Invalid GIF image: ", reason != nullptr ? reason : "it is damaged");
}

void DrawFrame(GifFileType* gif, int index, int64_t height, int64_t width, uint8_t* canvas) {
  const SavedImage& frame = gif->SavedImages[index];
  const GifImageDesc& place = frame.ImageDesc;
  const ColorMapObject* palette = place.ColorMap != nullptr ? place.ColorMap : gif->SColorMap;
  if (palette == nullptr) FailInvalid(D_GIF_ERR_NO_COLOR_MAP);
  GraphicsControlBlock control = {};
  control.TransparentColor = NO_TRANSPARENT_COLOR;
  DGifSavedExtensionToGCB(gif, index, &control);
  for (int64_t y = 0; y < std::min<int64_t>(place.Height, height - place.Top); ++y) {
    for (int64_t x = 0; x < std::min<int64_t>(place.Width, width - place.Left); ++x) {
      const int color = frame.RasterBits[y * place.Width + x];
      if (color == control.TransparentColor) continue;
      if (color >= palette->ColorCount) FailInvalid(D_GIF_ERR_IMAGE_DEFECT);
      std::memcpy(canvas + ((place.Top + y) * width + place.Left + x) * kChannels,
                  &palette->Colors[color], kChannels);
    }
  }
}

}  // namespace

Tensor DecodeGif(std::string_view file, bool first_frame_only) {
  Reader reader = {file};
  int error = 0;
  GifFileType* gif = DGifOpen(&reader, ReadBytes, &error);
  if (gif == nullptr) FailInvalid(error);
  const absl::Cleanup close = [&] { DGifCloseFile(gif, &error); };
  if (DGifSlurp(gif) != GIF_OK) {
    FailInvalid(reader.pixels >= kMaxPixels ? D_GIF_ERR_DATA_TOO_BIG : gif->Error);
  }
  if (gif->ImageCount <= 0) FailInvalid(D_GIF_ERR_NO_IMAG_DSCR);

  int64_t height = 0, width = 0;
  for (const SavedImage& frame : std::span(gif->SavedImages, gif->ImageCount)) {
    height = std::max<int64_t>(height, frame.ImageDesc.Height);
    width = std::max<int64_t>(width, frame.ImageDesc.Width);
  }
  const int frames = first_frame_only ? 1 : gif->ImageCount;
  if (frames * height * width >= kMaxPixels) FailInvalid(D_GIF_ERR_DATA_TOO_BIG);
  Tensor images = Tensor::Zeros(DType::kUInt8, {frames, height, width, kChannels});
  const int64_t frame_size = height * width * kChannels;
  for (int i = 0; i < frames; ++i) {
    uint8_t* canvas = images.mutable_raw<uint8_t>() + i * frame_size;
    if (i > 0) std::memcpy(canvas, canvas - frame_size, frame_size);
    DrawFrame(gif, i, height, width, canvas);
  }
  return images;
}

}  // namespace headrace
