#include "kernels/image/jpeg_codec.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <vector>

#include "absl/cleanup/cleanup.h"

// Needs FILE and size_t to be declared first.
#include <jpeglib.h>

namespace headrace {
namespace {

constexpr int64_t kMaxSamples = int64_t{1} << 29;
constexpr int64_t kMaxWorkingBytes = int64_t{1} << 30;
// Each scan may take a few bytes to write and a pass over the whole image to read.
constexpr int kMaxScans = 500;

[[noreturn]] void FailInvalid(std::string_view reason) {
  Fail(Code::kInvalidArgument, "Invalid JPEG image: ", reason);
}

// The library requires only that error_exit not return. Unwinding, unlike longjmp, runs
// destructors.
jpeg_error_mgr* InitErrors(jpeg_error_mgr& errors) {
  jpeg_std_error(&errors);
  errors.output_message = [](j_common_ptr) {};
  errors.error_exit = [](j_common_ptr info) {
    char message[JMSG_LENGTH_MAX];
    info->err->format_message(info, message);
    FailInvalid(message);
  };
  return &errors;
}

// Three answers for when the library wants more than the file holds.
boolean Suspend(j_decompress_ptr /*info*/) { return FALSE; }

boolean FailTruncated(j_decompress_ptr /*info*/) { FailInvalid("the file ends too soon"); }

boolean SupplyEndMarker(j_decompress_ptr info) {
  static constexpr JOCTET kEnd[] = {0xFF, JPEG_EOI};
  info->src->next_input_byte = kEnd;
  info->src->bytes_in_buffer = sizeof(kEnd);
  return TRUE;
}

class Decoder {
 public:
  explicit Decoder(std::string_view file) {
    info_.err = InitErrors(errors_);
    jpeg_create_decompress(&info_);
    info_.mem->max_memory_to_use = kMaxWorkingBytes;
    progress_.progress_monitor = [](j_common_ptr info) {
      if (reinterpret_cast<j_decompress_ptr>(info)->input_scan_number > kMaxScans) {
        FailInvalid("it has too many scans");
      }
    };
    info_.progress = &progress_;
    source_.next_input_byte = reinterpret_cast<const JOCTET*>(file.data());
    source_.bytes_in_buffer = file.size();
    source_.init_source = source_.term_source = [](j_decompress_ptr) {};
    source_.fill_input_buffer = FailTruncated;
    source_.resync_to_restart = jpeg_resync_to_restart;
    source_.skip_input_data = [](j_decompress_ptr info, long count) {
      const size_t skipped = std::min<size_t>(std::max(count, 0L), info->src->bytes_in_buffer);
      info->src->next_input_byte += skipped;
      info->src->bytes_in_buffer -= skipped;
    };
    info_.src = &source_;
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { jpeg_destroy_decompress(&info_); }

  Shape ReadHeader() {
    jpeg_read_header(&info_, TRUE);
    return {info_.image_height, info_.image_width, info_.num_components};
  }

  Tensor ReadImage(const JpegReadOptions& options) {
    const int channels =
        options.channels != 0 ? options.channels : std::min(info_.num_components, 3);
    Start(options, channels);
    const auto window = options.crop.value_or(
        JpegReadOptions::Window{0, 0, info_.output_height, info_.output_width});
    const int64_t margin = options.crop ? SkipTo(window) : 0;
    if (!options.recover_truncated) source_.fill_input_buffer = Suspend;

    Tensor image(DType::kUInt8, {window.height, window.width, channels});
    const int64_t row_size = window.width * channels;
    const bool direct = info_.output_width == window.width && info_.output_components == channels;
    std::vector<JSAMPLE> line(direct ? 0 : size_t{info_.output_width} * info_.output_components);
    for (int64_t y = 0; y < window.height; ++y) {
      JSAMPROW out = image.mutable_raw<JSAMPLE>() + y * row_size,
               target = direct ? out : line.data();
      if (jpeg_read_scanlines(&info_, &target, 1) == 0) {
        const float fraction = static_cast<float>(y) / static_cast<float>(window.height);
        if (fraction < std::min(options.acceptable_fraction, 1.0F)) FailTruncated(&info_);
        std::memset(out, 0, (window.height - y) * row_size);
        break;
      }
      if (!direct) CopyPixels(&line[margin * info_.output_components], window.width, out);
    }
    return image;
  }

 private:
  void Start(const JpegReadOptions& options, int channels) {
    Require(channels == 1 || channels == 3, "A JPEG image cannot be decoded to ", channels,
            " channels");
    const bool inks = info_.jpeg_color_space == JCS_CMYK || info_.jpeg_color_space == JCS_YCCK;
    info_.out_color_space = channels == 1 ? JCS_GRAYSCALE : inks ? JCS_CMYK : JCS_RGB;
    info_.do_fancy_upsampling = options.fancy_upscaling ? TRUE : FALSE;
    info_.dct_method = options.accurate_dct ? JDCT_ISLOW : JDCT_IFAST;
    info_.scale_num = 1;
    info_.scale_denom = options.ratio;
    jpeg_calc_output_dimensions(&info_);
    Require(int64_t{info_.output_height} * info_.output_width * info_.num_components < kMaxSamples,
            "A JPEG image of ", info_.output_width, " by ", info_.output_height, " is too large");
    if (options.recover_truncated) source_.fill_input_buffer = SupplyEndMarker;
    jpeg_start_decompress(&info_);
  }

  // The library crops at block boundaries. Returns how many pixels too early each line starts.
  int64_t SkipTo(const JpegReadOptions::Window& window) {
    Require(window.top >= 0 && window.left >= 0 && window.height > 0 && window.width > 0 &&
                window.top + window.height <= info_.output_height &&
                window.left + window.width <= info_.output_width,
            "The crop window is empty, or not within the image of ", info_.output_width, " by ",
            info_.output_height);
    JDIMENSION left = window.left, width = window.width;
    jpeg_crop_scanline(&info_, &left, &width);
    jpeg_skip_scanlines(&info_, window.top);
    return window.left - left;
  }

  void CopyPixels(const JSAMPLE* line, int64_t count, JSAMPLE* out) const {
    if (info_.out_color_space != JCS_CMYK) {
      std::memcpy(out, line, count * info_.output_components);
      return;
    }
    // Adobe's programs store how little ink there is, and others how much.
    const int flip = info_.saw_Adobe_marker != 0 ? 0 : 255;
    for (; count > 0; --count, line += 4) {
      for (int k = 0; k < 3; ++k) *out++ = (line[k] ^ flip) * (line[3] ^ flip) / 255;
    }
  }

  jpeg_decompress_struct info_ = {};
  jpeg_error_mgr errors_ = {};
  jpeg_progress_mgr progress_ = {};
  jpeg_source_mgr source_ = {};
};

// Collects what the library writes.
struct Destination : jpeg_destination_mgr {
  Destination() : jpeg_destination_mgr() {
    init_destination = [](j_compress_ptr info) { Grow(info); };
    empty_output_buffer = Grow;
    term_destination = [](j_compress_ptr info) {
      auto& self = *static_cast<Destination*>(info->dest);
      self.file.resize(self.file.size() - self.free_in_buffer);
    };
  }

  static boolean Grow(j_compress_ptr info) {
    auto& self = *static_cast<Destination*>(info->dest);
    const size_t used = self.file.size();
    self.file.resize(2 * used + 4096);
    self.next_output_byte = reinterpret_cast<JOCTET*>(self.file.data()) + used;
    self.free_in_buffer = self.file.size() - used;
    return TRUE;
  }

  std::string file;
};

void Configure(const JpegWriteOptions& options, jpeg_compress_struct& info) {
  Require(0 <= options.quality && options.quality <= 100, "quality must be in [0, 100], not ",
          options.quality);
  jpeg_set_defaults(&info);
  jpeg_set_quality(&info, static_cast<int>(options.quality), TRUE);
  if (options.optimize_size) info.optimize_coding = TRUE;
  if (options.progressive) jpeg_simple_progression(&info);
  info.density_unit = options.density_per_inch ? 1 : 2;
  info.X_density = options.x_density;
  info.Y_density = options.y_density;
  for (int i = 0; i < info.num_components && !options.chroma_downsampling; ++i) {
    info.comp_info[i].h_samp_factor = info.comp_info[i].v_samp_factor = 1;
  }
}

}  // namespace

Tensor DecodeJpeg(std::string_view file, const JpegReadOptions& options) {
  Decoder decoder(file);
  decoder.ReadHeader();
  return decoder.ReadImage(options);
}

Shape JpegShape(std::string_view file) { return Decoder(file).ReadHeader(); }

std::string EncodeJpeg(const Tensor& image, const JpegWriteOptions& options) {
  const Shape& shape = image.RequireRank(3, "image");
  Require(shape.dim(2) == 1 || shape.dim(2) == 3, "A JPEG image has 1 or 3 channels, not ",
          shape.dim(2));
  Require(0 < shape.num_elements() && shape.num_elements() < kMaxSamples,
          "A JPEG image cannot have the shape ", shape);
  jpeg_error_mgr errors = {};
  Destination destination;
  jpeg_compress_struct info = {};
  info.err = InitErrors(errors);
  jpeg_create_compress(&info);
  const absl::Cleanup destroy = [&] { jpeg_destroy_compress(&info); };
  info.dest = &destination;
  info.image_height = shape.dim(0);
  info.image_width = shape.dim(1);
  info.input_components = static_cast<int>(shape.dim(2));
  info.in_color_space = shape.dim(2) == 1 ? JCS_GRAYSCALE : JCS_RGB;
  Configure(options, info);

  jpeg_start_compress(&info, TRUE);
  if (!options.xmp_metadata.empty()) {
    std::string marker = "http://ns.adobe.com/xap/1.0/";
    marker.append(1, '\0').append(options.xmp_metadata);
    jpeg_write_marker(&info, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(marker.data()),
                      marker.size());
  }
  for (int64_t y = 0; y < shape.dim(0); ++y) {
    auto* row = const_cast<JSAMPLE*>(image.raw<JSAMPLE>() + y * shape.Product(1, 3));
    jpeg_write_scanlines(&info, &row, 1);
  }
  jpeg_finish_compress(&info);
  return std::move(destination.file);
}

}  // namespace headrace
