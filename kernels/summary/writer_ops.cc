// Ops that write summaries into an event file on the server, as tf.summary does in TensorFlow 2.
#include "kernels/core/op_table.h"
#include "kernels/math/cast.h"
#include "kernels/queue/resource_kernel.h"
#include "kernels/summary/event_file.h"
#include "kernels/summary/summary.h"
#include "kernels/summary/values.h"

namespace headrace {
namespace {

// Every event is written at once, which is within any max_queue and flush_millis.
void Create(Call& c) {
  const std::string& folder = c.Scalar<std::string>(1);
  const std::string& suffix = c.Scalar<std::string>(4);
  c.input(2).RequireRank(0, "max_queue");
  c.input(3).RequireRank(0, "flush_millis");
  const ResourceHandle& handle = HandleOf(c.input(0));
  c.context().ManagerOf(handle).GetOrCreate<EventFile>(
      handle, [&] { return std::make_shared<EventFile>(folder, suffix); });
}

void Close(Call& c) {
  const std::shared_ptr<EventFile> file = c.resource<EventFile>(0);
  const ResourceHandle& handle = HandleOf(c.input(0));
  c.context().ManagerOf(handle).Remove(handle);
  file->Sync();
}

template <void (*Build)(Call&, pb::Summary&)>
void Write(Call& c) {
  const std::shared_ptr<EventFile> file = c.resource<EventFile>(0);
  pb::Summary summary;
  Build(c, summary);
  std::string serialized;
  Require(summary.SerializeToString(&serialized), "The summary is too large to serialize");
  file->Write(c.ScalarInt(1), EventFile::Field::kSummary, serialized);
}

const std::string& Tag(const Call& c) { return c.Scalar<std::string>(2); }

void BuildTensor(Call& c, pb::Summary& summary) {
  const std::string& metadata = c.Scalar<std::string>(4);
  pb::Summary::Value& value =
      AddTaggedTensor(c.Scalar<std::string>(3), c.input(2), metadata, summary);
  if (metadata.empty()) value.clear_metadata();
}

void BuildScalar(Call& c, pb::Summary& summary) {
  AddValue(summary, Tag(c)).set_simple_value(CastTo(c, c.input(3), DType::kFloat).scalar<float>());
}

void BuildHistogram(Call& c, pb::Summary& summary) { AddHistogram(c, Tag(c), c.input(3), summary); }

void BuildImages(Call& c, pb::Summary& summary) {
  AddImages(c, Tag(c), c.input(3), c.input(4), summary);
}

void BuildAudio(Call& c, pb::Summary& summary) {
  AddAudio(c, Tag(c), c.input(3), c.Scalar<float>(4), summary);
}

void BuildMerged(Call& c, pb::Summary& summary) {
  for (const std::string& serialized : c.input<std::string>(2)) {
    if (!summary.MergeFromString(serialized)) {
      Fail(Code::kDataLoss, "The tensor does not hold serialized Summary messages");
    }
  }
}

// Checks only that the input is well formed as a message of some type.
const std::string& MessageInput(const Call& c, int i, std::string_view type) {
  const std::string& serialized = c.Scalar<std::string>(i);
  if (!pb::SummaryMetadata().ParseFromString(serialized)) {
    Fail(Code::kDataLoss, "The tensor does not hold a serialized ", type);
  }
  return serialized;
}

void WriteGraph(Call& c) {
  const std::shared_ptr<EventFile> file = c.resource<EventFile>(0);
  file->Write(c.ScalarInt(1), EventFile::Field::kGraph, MessageInput(c, 2, "GraphDef"));
}

void ImportEvent(Call& c) {
  c.resource<EventFile>(0)->WriteSerialized(MessageInput(c, 1, "Event"));
}

}  // namespace

void DefineSummaryWriterOps(OpTable& ops) {
  ops.Define(
         "SummaryWriter() -> (writer: resource); shared_name: string = ''; container: string = ''")
      .Stateful()
      .Trivial()
      .Cpu(OutputNamedHandle);
  const auto define = [&](std::string_view name, std::string_view rest, KernelFunction kernel) {
    ops.Define(absl::StrCat(name, "(writer: resource", rest)).Stateful().Blocking().Cpu(kernel);
  };
  define("CreateSummaryFileWriter",
         ", logdir: string, max_queue: int32, flush_millis: int32, filename_suffix: string) -> ()",
         Create);
  define("FlushSummaryWriter", ") -> ()", [](Call& c) { c.resource<EventFile>(0)->Sync(); });
  define("CloseSummaryWriter", ") -> ()", Close);
  define("WriteSummary",
         ", step: int64, tensor: T, tag: string, summary_metadata: string) -> (); T: type",
         Write<BuildTensor>);
  define("WriteScalarSummary", ", step: int64, tag: string, value: T) -> (); T: {real}",
         Write<BuildScalar>);
  define("WriteHistogramSummary",
         ", step: int64, tag: string, values: T) -> (); T: {real, bool} = float",
         Write<BuildHistogram>);
  define("WriteImageSummary",
         ", step: int64, tag: string, tensor: T, bad_color: uint8) -> (); max_images: int >= 1 = 3;"
         " T: {uint8, float, half, double} = float",
         Write<BuildImages>);
  define("WriteAudioSummary",
         ", step: int64, tag: string, tensor: float, sample_rate: float) -> ();"
         " max_outputs: int >= 1 = 3",
         Write<BuildAudio>);
  define("WriteRawProtoSummary", ", step: int64, tensor: string) -> ()", Write<BuildMerged>);
  define("WriteGraphSummary", ", step: int64, tensor: string) -> ()", WriteGraph);
  define("ImportEvent", ", event: string) -> ()", ImportEvent);
}

}  // namespace headrace
