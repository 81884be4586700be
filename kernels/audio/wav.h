// WAV files of 16-bit samples. In tensors, audio is floats [frames, channels] in [-1, 1].
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "kernels/core/tensor.h"

namespace headrace {

// Clips what is out of range.
std::string EncodeWav(const Tensor& audio, int64_t sample_rate);

// A view of a file's bytes, which must outlive it.
class WavFile {
 public:
  // Throws INVALID_ARGUMENT if the file is damaged or has another kind of samples.
  explicit WavFile(std::string_view bytes);

  int64_t sample_rate() const { return sample_rate_; }
  int64_t channels() const { return channels_; }  // At least one.
  int64_t frames() const { return std::ssize(samples_) / (2 * channels_); }
  float Sample(int64_t frame, int64_t channel) const;

 private:
  void ReadFormat(std::string_view chunk);

  int64_t sample_rate_ = 0;
  int64_t channels_ = 0;
  std::string_view samples_;
};

}  // namespace headrace
