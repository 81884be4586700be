#include "kernels/audio/wav.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace headrace {
namespace {

constexpr int64_t kHeaderBytes = 44, kSampleBytes = 2, kFormatBytes = 16, kPcm = 1;
constexpr float kFullScale = 32768;

void AppendLittleEndian(std::string& file, int bytes, int64_t value) {
  for (int i = 0; i < bytes; ++i) file.push_back(static_cast<char>(value >> (8 * i)));
}

std::string_view Take(std::string_view& rest, size_t bytes) {
  Require(bytes <= rest.size(), "The WAV file is cut short");
  const std::string_view taken = rest.substr(0, bytes);
  rest.remove_prefix(bytes);
  return taken;
}

int64_t TakeLittleEndian(std::string_view& rest, int bytes) {
  const std::string_view digits = Take(rest, bytes);
  int64_t value = 0;
  for (int i = 0; i < bytes; ++i) value |= int64_t{static_cast<uint8_t>(digits[i])} << (8 * i);
  return value;
}

}  // namespace

std::string EncodeWav(const Tensor& audio, int64_t sample_rate) {
  constexpr int64_t kLargest = std::numeric_limits<uint32_t>::max();
  const int64_t channels = audio.dim(1), data_bytes = audio.num_elements() * kSampleBytes;
  Require(0 < channels && channels <= 0xFFFF, "A WAV file cannot have ", channels, " channels");
  Require(0 < sample_rate && sample_rate <= kLargest, "A WAV file cannot have a sample rate of ",
          sample_rate);
  Require(kHeaderBytes + data_bytes <= kLargest, "The audio is too long for a WAV file");

  std::string file = "RIFF";
  file.reserve(kHeaderBytes + data_bytes);
  AppendLittleEndian(file, 4, kHeaderBytes - 8 + data_bytes);
  file += "WAVEfmt ";
  AppendLittleEndian(file, 4, kFormatBytes);
  AppendLittleEndian(file, 2, kPcm);
  AppendLittleEndian(file, 2, channels);
  AppendLittleEndian(file, 4, sample_rate);
  AppendLittleEndian(file, 4, sample_rate * channels * kSampleBytes);
  AppendLittleEndian(file, 2, channels * kSampleBytes);
  AppendLittleEndian(file, 2, 8 * kSampleBytes);
  file += "data";
  AppendLittleEndian(file, 4, data_bytes);
  for (const float x : audio.flat<float>()) {
    const float level = std::isnan(x) ? 0 : std::clamp(x * kFullScale, -kFullScale, kFullScale - 1);
    AppendLittleEndian(file, kSampleBytes, std::lround(level));
  }
  return file;
}

WavFile::WavFile(std::string_view bytes) {
  Require(bytes.starts_with("RIFF") && Take(bytes, 12).ends_with("WAVE"),
          "The contents do not begin as a WAV file does");
  bool has_samples = false;
  while (!bytes.empty()) {
    const std::string_view kind = Take(bytes, 4);
    const size_t size = TakeLittleEndian(bytes, 4);
    if (kind == "data") {
      Require(channels_ > 0, "The WAV file has no format before its samples");
      Require(!has_samples, "The WAV file has two chunks of samples");
      has_samples = true;
      samples_ = Take(bytes, size);
    } else if (kind == "fmt " && channels_ == 0) {
      ReadFormat(Take(bytes, size));
    } else {
      bytes.remove_prefix(std::min(size, bytes.size()));
    }
    // A zero should follow a chunk of odd size, but not every writer adds it.
    if (size % 2 == 1 && bytes.starts_with('\0')) bytes.remove_prefix(1);
  }
  Require(has_samples, "The WAV file has no chunk of samples");
}

void WavFile::ReadFormat(std::string_view chunk) {
  const int64_t encoding = TakeLittleEndian(chunk, 2);
  channels_ = TakeLittleEndian(chunk, 2);
  sample_rate_ = TakeLittleEndian(chunk, 4);
  const int64_t byte_rate = TakeLittleEndian(chunk, 4);
  const int64_t frame_bytes = TakeLittleEndian(chunk, 2);
  const int64_t bits = TakeLittleEndian(chunk, 2);
  Require(encoding == kPcm && bits == 8 * kSampleBytes,
          "Only 16-bit PCM can be read, but the WAV file has ", bits, "-bit samples of encoding ",
          encoding);
  Require(channels_ > 0, "The WAV file has no channels");
  Require(frame_bytes == channels_ * kSampleBytes && byte_rate == frame_bytes * sample_rate_,
          "The WAV file's ", frame_bytes, " bytes a frame and ", byte_rate,
          " bytes a second do not fit ", channels_, " channels at ", sample_rate_, " Hz");
}

float WavFile::Sample(int64_t frame, int64_t channel) const {
  std::string_view rest = samples_.substr((frame * channels_ + channel) * kSampleBytes);
  return static_cast<float>(static_cast<int16_t>(TakeLittleEndian(rest, kSampleBytes))) /
         kFullScale;
}

}  // namespace headrace
