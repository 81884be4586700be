// Ops that return a serialized Summary for a client to write into its event file.
#include "kernels/summary/summary.h"

#include <set>
#include <string>

#include "kernels/core/op_table.h"
#include "kernels/math/cast.h"
#include "kernels/summary/values.h"
#include "kernels/wire/tensor_codec.h"

namespace headrace {
namespace {

template <void (*Build)(Call&, pb::Summary&)>
void Summarize(Call& c) {
  pb::Summary summary;
  Build(c, summary);
  Require(summary.SerializeToString(c.output<std::string>(0).data()),
          "The summary is too large to serialize");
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

void AddHistogram(Call& c, pb::Summary& summary) {
  AddHistogram(c, c.Scalar<std::string>(0), c.input(1), summary);
}

void AddImages(Call& c, pb::Summary& summary) {
  AddImages(c, c.Scalar<std::string>(0), c.input(1), c.attr<Tensor>("bad_color"), summary);
}

void AddAudio(Call& c, pb::Summary& summary) {
  const float rate = c.num_inputs() > 2 ? c.input(2).scalar<float>() : c.attr<float>("sample_rate");
  AddAudio(c, c.Scalar<std::string>(0), c.input(1), rate, summary);
}

void AddTensor(Call& c, pb::Summary& summary) {
  pb::Summary::Value& value = *summary.add_value();
  value.set_node_name(c.node().name);
  EncodeTensor(c.input(0), *value.mutable_tensor());
}

void AddTaggedTensor(Call& c, pb::Summary& summary) {
  AddTaggedTensor(c.Scalar<std::string>(0), c.input(1), c.Scalar<std::string>(2), summary);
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
  DefineSummaryWriterOps(ops);
}

}  // namespace headrace
