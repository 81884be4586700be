#include "kernels/summary/values.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "kernels/audio/wav.h"
#include "kernels/math/cast.h"
#include "kernels/summary/picture.h"
#include "kernels/wire/tensor_codec.h"

namespace headrace {
namespace {

constexpr double kLargest = std::numeric_limits<double>::max();

// Each limit is a tenth further from zero than the one before.
std::vector<double> MakeBucketLimits() {
  std::vector<double> limits = {-kLargest, 0, kLargest};
  double limit = 1e-12;
  while (limit < 1e20) {
    limits.insert(limits.end(), {-limit, limit});
    limit *= 1.1;
  }
  std::ranges::sort(limits);
  return limits;
}

// Adds a value for each of the first `limit` rows of `batch`.
void AddRows(const Call& c, pb::Summary& summary, const Tensor& batch, const std::string& tag,
             int64_t limit, absl::FunctionRef<void(const Tensor&, pb::Summary::Value&)> fill) {
  for (int64_t i = 0; i < std::min(limit, batch.dim(0)); ++i) {
    c.context().cancellation->ThrowIfCancelled();
    fill(batch.Row(i), AddValue(summary, limit > 1 ? absl::StrCat(tag, "/", i) : tag));
  }
}

}  // namespace

pb::Summary::Value& AddValue(pb::Summary& summary, const std::string& tag) {
  pb::Summary::Value& value = *summary.add_value();
  value.set_tag(tag);
  return value;
}

pb::Summary::Value& AddTaggedTensor(const std::string& tag, const Tensor& tensor,
                                    const std::string& metadata, pb::Summary& summary) {
  pb::Summary::Value& value = AddValue(summary, tag);
  EncodeTensor(tensor, *value.mutable_tensor());
  if (!value.mutable_metadata()->ParseFromString(metadata)) value.mutable_metadata()->Clear();
  return value;
}

void AddHistogram(const Call& c, const std::string& tag, const Tensor& numbers,
                  pb::Summary& summary) {
  static const auto& limits = *new std::vector<double>(MakeBucketLimits());
  const Tensor values = CastTo(c, numbers, DType::kDouble);
  std::vector<double> counts(limits.size());
  double min = kLargest, max = -kLargest, sum = 0, sum_squares = 0;
  for (const double x : values.flat<double>()) {
    Require(!std::isnan(x), "Nan in summary histogram for: ", c.node().name);
    Require(!std::isinf(x), "Infinity in summary histogram for: ", c.node().name);
    ++counts[std::upper_bound(limits.begin(), limits.end() - 1, x) - limits.begin()];
    min = std::min(min, x);
    max = std::max(max, x);
    sum += x;
    sum_squares += x * x;
  }

  pb::HistogramProto& histogram = *AddValue(summary, tag).mutable_histo();
  histogram.set_min(min);
  histogram.set_max(max);
  histogram.set_num(static_cast<double>(values.num_elements()));
  histogram.set_sum(sum);
  histogram.set_sum_squares(sum_squares);
  for (size_t i = 0; i < limits.size(); ++i) {
    // A run of empty buckets becomes one.
    if (counts[i] == 0 && i + 1 < counts.size() && counts[i + 1] == 0) continue;
    histogram.add_bucket_limit(limits[i]);
    histogram.add_bucket(counts[i]);
  }
}

void AddImages(const Call& c, const std::string& tag, const Tensor& images, const Tensor& bad_color,
               pb::Summary& summary) {
  const Shape& shape = images.RequireRank(4, "tensor");
  const int64_t depth = shape.dim(3);
  Require(depth == 1 || depth == 3 || depth == 4, "Images must have 1, 3 or 4 channels, not ",
          depth);
  Require(shape.Product(1, 3) > 0, "Images must not be empty, but the shape is ", shape);
  const DType dtype = images.dtype() == DType::kHalf ? DType::kFloat : images.dtype();
  AddRows(c, summary, images, tag + "/image", c.attr<int64_t>("max_images"),
          [&](const Tensor& pixels, pb::Summary::Value& value) {
            pb::Summary::Image& image = *value.mutable_image();
            image.set_encoded_image_string(RenderImage(CastTo(c, pixels, dtype), bad_color));
            image.set_height(static_cast<int32_t>(shape.dim(1)));
            image.set_width(static_cast<int32_t>(shape.dim(2)));
            image.set_colorspace(static_cast<int32_t>(depth));
          });
}

void AddAudio(const Call& c, const std::string& tag, const Tensor& clips, float rate,
              pb::Summary& summary) {
  Require(clips.rank() == 2 || clips.rank() == 3, "Audio must have rank 2 or 3, but has shape ",
          clips.shape());
  Require(rate > 0, "sample_rate must be positive, not ", rate);
  const int64_t frames = clips.dim(1), channels = clips.rank() == 3 ? clips.dim(2) : 1;
  const int64_t whole_rate = std::llrint(std::clamp(rate, 1.0F, 1e18F));
  AddRows(
      c, summary, clips, tag + "/audio", c.attr<int64_t>("max_outputs"),
      [&](const Tensor& clip, pb::Summary::Value& value) {
        pb::Summary::Audio& audio = *value.mutable_audio();
        audio.set_sample_rate(rate);
        audio.set_num_channels(channels);
        audio.set_length_frames(frames);
        audio.set_content_type("audio/wav");
        audio.set_encoded_audio_string(EncodeWav(clip.Reshaped({frames, channels}), whole_rate));
      });
}

}  // namespace headrace
