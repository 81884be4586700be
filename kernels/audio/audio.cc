// Ops that read and write sound, and turn it into the features that speech models take.
#include "kernels/audio/audio.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

#include "kernels/audio/wav.h"
#include "kernels/core/op_table.h"
#include "kernels/linalg/fft_plan.h"

namespace headrace {
namespace {

// Frames past the end are silent, and further channels repeat the last.
void Decode(Call& c) {
  const WavFile file(c.Scalar<std::string>(0));
  const auto desired = [&](std::string_view attr, int64_t own) {
    return c.attr<int64_t>(attr) == -1 ? own : c.attr<int64_t>(attr);
  };
  const int64_t frames = desired("desired_samples", file.frames());
  const int64_t channels = desired("desired_channels", file.channels());
  const std::span<float> audio = c.Allocate<float>(0, {frames, channels});
  std::ranges::fill(audio, 0);
  for (int64_t frame = 0; frame < std::min(frames, file.frames()); ++frame) {
    for (int64_t j = 0; j < channels; ++j) {
      audio[frame * channels + j] = file.Sample(frame, std::min(j, file.channels() - 1));
    }
  }
  c.set_output(1, Tensor::Scalar(static_cast<int32_t>(file.sample_rate())));
}

void Encode(Call& c) {
  c.input(0).RequireRank(2, "audio");
  c.output<std::string>(0)[0] = EncodeWav(c.input(0), c.ScalarInt(1));
}

// Each stretch is tapered by a periodic Hann window, and padded to a power of two.
void Spectrogram(Call& c) {
  const Shape& shape = c.input(0).RequireRank(2, "input");
  const int64_t size = c.attr<int64_t>("window_size"), stride = c.attr<int64_t>("stride");
  Require(2 <= size && size <= 1 << 30, "window_size = ", size, " is out of range");
  Require(stride > 0, "stride must be positive, but is ", stride);
  const int64_t frames = shape.dim(0), channels = shape.dim(1);
  const int64_t windows = frames < size ? 0 : 1 + (frames - size) / stride;
  const auto length = static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(size)));
  const int64_t bins = 1 + length / 2;
  const std::span<float> spectra = c.Allocate<float>(0, {channels, windows, bins});
  if (spectra.empty()) return;

  std::vector<double> taper(size);
  const double angle = 2 * std::numbers::pi / static_cast<double>(size);
  for (int i = 0; i < size; ++i) taper[i] = (1 - std::cos(angle * i)) / 2;
  const FftPlan plan(length);
  const bool squared = c.attr<bool>("magnitude_squared");
  const std::span<const float> audio = c.input<float>(0);
  c.ParallelFor(channels * windows, 50 * length, [&](int64_t begin, int64_t end) {
    std::vector<FftPlan::Value> work(plan.work_size());
    for (int64_t row = begin; row < end; ++row) {
      const float* first = &audio[row % windows * stride * channels + row / windows];
      for (int64_t i = 0; i < length; ++i) work[i] = i < size ? first[i * channels] * taper[i] : 0;
      const FftPlan::Value* spectrum = plan.Transform(work.data());
      for (int64_t k = 0; k < bins; ++k) {
        const double re = spectrum[k].real(), im = spectrum[k].imag(), power = re * re + im * im;
        spectra[row * bins + k] = static_cast<float>(squared ? power : std::sqrt(power));
      }
    }
  });
}

// Triangular filters, evenly spaced on the mel scale, each of which spans its neighbours' peaks.
class MelFilters {
 public:
  MelFilters(const Call& c, int64_t bins) : count_(c.attr<int64_t>("filterbank_channel_count")) {
    const double rate = c.Scalar<int32_t>(1);
    const double low = c.attr<float>("lower_frequency_limit");
    const double high = c.attr<float>("upper_frequency_limit");
    Require(0 < count_ && count_ < std::numeric_limits<int32_t>::max(),
            "filterbank_channel_count = ", count_, " is out of range");
    Require(rate > 0, "sample_rate must be positive, but is ", rate);
    Require(bins > 1, "The spectrogram must have at least two bins, but has ", bins);
    Require(0 <= low && low < high, "The frequency limits ", low, " and ", high,
            " must rise from zero or more");
    hertz_per_bin_ = rate / 2 / static_cast<double>(bins - 1);
    covered_ = high / hertz_per_bin_ < static_cast<double>(bins);
    if (!covered_) return;
    first_ = static_cast<int64_t>(1.5 + low / hertz_per_bin_);
    last_ = static_cast<int64_t>(high / hertz_per_bin_);
    lowest_mel_ = Mel(low);
    mel_per_filter_ = (Mel(high) - Mel(low)) / static_cast<double>(count_ + 1);
  }

  int64_t count() const { return count_; }
  // Whether the spectrum reaches the upper limit.
  bool covered() const { return covered_; }

  // Where each bin from the first in use lies, with the peaks at 1, 2 ... count().
  std::vector<double> Positions() const {
    std::vector<double> positions;
    for (int64_t k = first_; k <= last_; ++k) {
      const double mel = Mel(static_cast<double>(k) * hertz_per_bin_);
      positions.push_back((mel - lowest_mel_) / mel_per_filter_);
    }
    return positions;
  }

  // `sums` has a spare entry at either end.
  void Apply(std::span<const double> positions, const float* powers, std::span<double> sums) const {
    std::ranges::fill(sums, 0);
    for (size_t k = 0; k < positions.size(); ++k) {
      const double below = std::fmin(std::fmax(std::floor(positions[k]), 0), count_);
      const double magnitude = std::sqrt(double{powers[first_ + k]}), share = positions[k] - below;
      sums[static_cast<size_t>(below)] += (1 - share) * magnitude;
      sums[static_cast<size_t>(below) + 1] += share * magnitude;
    }
  }

 private:
  static double Mel(double hertz) { return 1127 * std::log1p(hertz / 700); }

  const int64_t count_;
  bool covered_;
  int64_t first_ = 0, last_ = -1;
  double hertz_per_bin_, lowest_mel_ = 0, mel_per_filter_ = 0;
};

// The cosine transform of the logarithms of the filters' sums.
void Cepstra(Call& c) {
  const Shape& shape = c.input(0).RequireRank(3, "spectrogram");
  const int64_t bins = shape.dim(2), kept = c.attr<int64_t>("dct_coefficient_count");
  const MelFilters filters(c, bins);
  const int64_t count = filters.count();
  Require(0 < kept && kept <= count, "dct_coefficient_count = ", kept, " must be from 1 to ",
          count);
  const std::span<float> cepstra = c.Allocate<float>(0, {shape.dim(0), shape.dim(1), kept});
  std::ranges::fill(cepstra, 0);
  if (cepstra.empty() || !filters.covered()) return;  // TensorFlow gives zeros too.

  const std::vector<double> positions = filters.Positions();
  std::vector<double> cosines(kept * count);
  const auto n = static_cast<double>(count);
  for (int i = 0; i < kept; ++i) {
    c.context().cancellation->ThrowIfCancelled();
    for (int j = 0; j < count; ++j) {
      cosines[i * count + j] = std::sqrt(2 / n) * std::cos(std::numbers::pi * i * (j + 0.5) / n);
    }
  }
  const float* powers = c.input<float>(0).data();
  c.ParallelFor(shape.Product(0, 2), 10 * bins + kept * count, [&](int64_t begin, int64_t end) {
    std::vector<double> sums(count + 2);
    for (int64_t row = begin; row < end; ++row) {
      c.context().cancellation->ThrowIfCancelled();
      filters.Apply(positions, powers + row * bins, sums);
      for (double& sum : sums) sum = std::log(std::max(sum, 1e-12));
      for (int64_t i = 0; i < kept; ++i) {
        double total = 0;
        for (int64_t j = 0; j < count; ++j) total += cosines[i * count + j] * sums[j + 1];
        cepstra[row * kept + i] = static_cast<float>(total);
      }
    }
  });
}

}  // namespace

void DefineAudioOps(OpTable& ops) {
  ops.Define(
         "DecodeWav(contents: string) -> (audio: float, sample_rate: int32); "
         "desired_channels: int = -1; desired_samples: int = -1")
      .Heavy()
      .Cpu(Decode);
  ops.Define("EncodeWav(audio: float, sample_rate: int32) -> (contents: string)")
      .Shape(kScalars)
      .Cpu(Encode);
  ops.Define(
         "AudioSpectrogram(input: float) -> (spectrogram: float); window_size: int; stride: int; "
         "magnitude_squared: bool = false")
      .Heavy()
      .Cpu(Spectrogram);
  ops.Define(
         "Mfcc(spectrogram: float, sample_rate: int32) -> (output: float); "
         "upper_frequency_limit: float = 4000.0; lower_frequency_limit: float = 20.0; "
         "filterbank_channel_count: int = 40; dct_coefficient_count: int = 13")
      .Heavy()
      .Cpu(Cepstra);
}

}  // namespace headrace
