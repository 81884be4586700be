// Ops that return a serialized Summary for a client to write into its event file.
#include "kernels/summary/summary.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <string>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/math/cast.h"
#include "kernels/summary/media.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/summary.pb.h"

namespace headrace {
namespace {

constexpr double kLargest = std::numeric_limits<double>::max();

template <void (*Build)(Call&, pb::Summary&)>
void Summarize(Call& c) {
  pb::Summary summary;
  Build(c, summary);
  Require(summary.SerializeToString(c.output<std::string>(0).data()),
          "The summary is too large to serialize");
}

pb::Summary::Value& AddValue(pb::Summary& summary, const std::string& tag) {
  pb::Summary::Value& value = *summary.add_value();
  value.set_tag(tag);
  return value;
}

void AddScalars(Call& c, pb::Summary& summary) {
  const Tensor& tags = c.input(0);
  const Tensor values = CastTo(c, c.input(1), DType::kFloat);
  Require(tags.shape() == values.shape(), "tags and values must have one shape, but have ",
          tags.shape(), " and ", values.shape());
  for (int64_t i = 0; i < tags.num_elements(); ++i) {
    AddValue(summary, tags.flat<std::string>()[i]).set_simple_value(values.flat<float>()[i]);
  }
}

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

void AddHistogram(Call& c, pb::Summary& summary) {
  static const auto& limits = *new std::vector<double>(MakeBucketLimits());
  const auto& tag = c.Scalar<std::string>(0);
  const Tensor values = CastTo(c, c.input(1), DType::kDouble);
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

// Adds a value for each of the first `limit` rows of `batch`.
void AddRows(Call& c, pb::Summary& summary, const Tensor& batch, std::string_view kind,
             int64_t limit, absl::FunctionRef<void(const Tensor&, pb::Summary::Value&)> fill) {
  const std::string tag = absl::StrCat(c.Scalar<std::string>(0), "/", kind);
  for (int64_t i = 0; i < std::min(limit, batch.dim(0)); ++i) {
    c.context().cancellation->ThrowIfCancelled();
    fill(batch.Row(i), AddValue(summary, limit > 1 ? absl::StrCat(tag, "/", i) : tag));
  }
}

void AddImages(Call& c, pb::Summary& summary) {
  const Shape& shape = c.input(1).RequireRank(4, "tensor");
  const int64_t depth = shape.dim(3);
  Require(depth == 1 || depth == 3 || depth == 4, "Images must have 1, 3 or 4 channels, not ",
          depth);
  Require(shape.Product(1, 3) > 0, "Images must not be empty, but the shape is ", shape);
  const DType dtype = c.input(1).dtype() == DType::kHalf ? DType::kFloat : c.input(1).dtype();
  AddRows(c, summary, c.input(1), "image", c.attr<int64_t>("max_images"),
          [&](const Tensor& pixels, pb::Summary::Value& value) {
            pb::Summary::Image& image = *value.mutable_image();
            image.set_encoded_image_string(
                RenderImage(CastTo(c, pixels, dtype), c.attr<Tensor>("bad_color")));
            image.set_height(static_cast<int32_t>(shape.dim(1)));
            image.set_width(static_cast<int32_t>(shape.dim(2)));
            image.set_colorspace(static_cast<int32_t>(depth));
          });
}

void AddAudio(Call& c, pb::Summary& summary) {
  const Tensor& clips = c.input(1);
  Require(clips.rank() == 2 || clips.rank() == 3, "Audio must have rank 2 or 3, but has shape ",
          clips.shape());
  const float rate = c.num_inputs() > 2 ? c.input(2).scalar<float>() : c.attr<float>("sample_rate");
  Require(rate > 0, "sample_rate must be positive, not ", rate);
  const int64_t frames = clips.dim(1), channels = clips.rank() == 3 ? clips.dim(2) : 1;
  const int64_t whole_rate = std::llrint(std::clamp(rate, 1.0F, 1e18F));
  AddRows(
      c, summary, clips, "audio", c.attr<int64_t>("max_outputs"),
      [&](const Tensor& clip, pb::Summary::Value& value) {
        pb::Summary::Audio& audio = *value.mutable_audio();
        audio.set_sample_rate(rate);
        audio.set_num_channels(channels);
        audio.set_length_frames(frames);
        audio.set_content_type("audio/wav");
        audio.set_encoded_audio_string(EncodeWav(clip.Reshaped({frames, channels}), whole_rate));
      });
}

void AddTensor(Call& c, pb::Summary& summary) {
  pb::Summary::Value& value = *summary.add_value();
  value.set_node_name(c.node().name);
  EncodeTensor(c.input(0), *value.mutable_tensor());
}

void AddTaggedTensor(Call& c, pb::Summary& summary) {
  pb::Summary::Value& value = AddValue(summary, c.Scalar<std::string>(0));
  EncodeTensor(c.input(1), *value.mutable_tensor());
  // Malformed metadata costs the value its metadata, and does not fail the step.
  if (!value.mutable_metadata()->ParseFromString(c.Scalar<std::string>(2))) {
    value.mutable_metadata()->Clear();
  }
}

void AddAll(Call& c, pb::Summary& summary) {
  for (const Tensor& input : c.inputs()) {
    for (const std::string& serialized : input.flat<std::string>()) {
      Require(summary.MergeFromString(serialized), "An input is not a serialized Summary");
    }
  }
  std::set<std::string_view> tags;
  for (const pb::Summary::Value& value : summary.value()) {
    Require(value.tag().empty() || tags.insert(value.tag()).second, "Duplicate tag '", value.tag(),
            "' among the summaries");
  }
}

}  // namespace

void DefineSummaryOps(OpTable& ops) {
  ops.Define("ScalarSummary(tags: string, values: T) -> (summary: string); T: {real}")
      .Shape(kScalars)
      .Cpu(Summarize<AddScalars>);
  ops.Define("HistogramSummary(tag: string, values: T) -> (summary: string); T: {real} = float")
      .Shape(kScalars)
      .Cpu(Summarize<AddHistogram>);
  ops.Define(
         "ImageSummary(tag: string, tensor: T) -> (summary: string); max_images: int >= 1 = 3;"
         "T: {uint8, float, half, double} = float; bad_color: tensor = uint8[255, 0, 0, 255]")
      .Shape(kScalars)
      .Heavy()
      .Cpu(Summarize<AddImages>);
  ops.Define(
         "AudioSummary(tag: string, tensor: float) -> (summary: string); sample_rate: float;"
         "max_outputs: int >= 1 = 3")
      .Shape(kScalars)
      .Cpu(Summarize<AddAudio>);
  ops.Define(
         "AudioSummaryV2(tag: string, tensor: float, sample_rate: float) -> (summary: string);"
         "max_outputs: int >= 1 = 3")
      .Shape(kScalars)
      .Cpu(Summarize<AddAudio>);
  ops.Define(
         "TensorSummary(tensor: T) -> (summary: string); T: type; description: string = '';"
         "labels: list(string) = []; display_name: string = ''")
      .Shape(kScalars)
      .Cpu(Summarize<AddTensor>);
  ops.Define(
         "TensorSummaryV2(tag: string, tensor: T, serialized_summary_metadata: string) -> "
         "(summary: string); T: type")
      .Shape(kScalars)
      .Cpu(Summarize<AddTaggedTensor>);
  ops.Define("MergeSummary(inputs: N*string) -> (summary: string); N: int >= 1")
      .Shape(kScalars)
      .Cpu(Summarize<AddAll>);
}

}  // namespace headrace
