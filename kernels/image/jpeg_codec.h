// JPEG files to and from uint8 tensors [height, width, channels]. Every function throws
// INVALID_ARGUMENT on what it cannot handle.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "kernels/core/tensor.h"

namespace headrace {

struct JpegReadOptions {
  struct Window {
    int64_t top, left, height, width;
  };

  int channels = 0;  // 1 or 3, or 0 for what suits the file.
  int ratio = 1;     // Shrinks the image by 1, 2, 4 or 8 while decoding.
  bool fancy_upscaling = true;
  bool accurate_dct = false;
  // A file that ends too soon is either completed by the library, or accepted with black rows if at
  // least this fraction of the rows is there.
  bool recover_truncated = false;
  float acceptable_fraction = 1;
  std::optional<Window> crop;
};

Tensor DecodeJpeg(std::string_view file, const JpegReadOptions& options);

// Height, width and channels, from the header alone.
Shape JpegShape(std::string_view file);

struct JpegWriteOptions {
  int64_t quality = 95;
  bool progressive = false;
  bool optimize_size = false;
  bool chroma_downsampling = true;
  bool density_per_inch = true;  // Else per centimetre.
  int x_density = 300, y_density = 300;
  std::string_view xmp_metadata;
};

std::string EncodeJpeg(const Tensor& image, const JpegWriteOptions& options);

}  // namespace headrace
