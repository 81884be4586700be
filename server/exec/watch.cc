#include "server/exec/watch.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "kernels/core/variable.h"
#include "kernels/gpu/gpu.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/config.pb.h"

namespace headrace {
namespace {

int64_t LimitOf(const pb::WatchOptions& options) {
  constexpr int64_t kDefault = int64_t{64} << 20;
  constexpr int64_t kMost = int64_t{1} << 30;
  return options.max_bytes() > 0 ? std::min(options.max_bytes(), kMost) : kDefault;
}

int64_t SizeOf(const pb::WatchedOutput& output) {
  return static_cast<int64_t>(output.ByteSizeLong());
}

class Watch final : public Observer {
 public:
  Watch(const BoundGraph& bound, std::string device, int64_t limit)
      : bound_(bound), device_(std::move(device)), room_(limit) {}

  void OnNode(Dataflow::Ready ready, Span /*span*/, const Tensor* outputs) override {
    const Instruction& in = *ready.instruction;
    const auto tag = bound_.watched.find(in.node_index);
    if (tag == bound_.watched.end()) return;
    for (int i = 0; i < in.num_outputs && !result_.truncated(); ++i) {
      if (!outputs[i].valid()) continue;
      pb::WatchedOutput output;
      output.set_node(tag->second.node);
      output.set_output(tag->second.first_output + i);
      output.set_device(device_);
      Locate(ready, output);
      // Looking must not fail the step, as reading a variable that has no value yet would.
      Catch([&] {
        Keep(in.node->outputs[i].is_ref ? ReadRef(outputs[i]) : outputs[i], std::move(output));
      }).IgnoreError();
    }
  }

  void Export(pb::RunMetadata& metadata) override {
    metadata.mutable_watched()->MergeFrom(result_);
  }

 private:
  // The frames in which the node's consumers see its outputs.
  void Locate(Dataflow::Ready ready, pb::WatchedOutput& output) const {
    const auto add = [&](int frame, int64_t iteration) {
      pb::FramePosition& position = *output.add_frames();
      position.set_frame(bound_.frames.frames[frame].name);
      position.set_iteration(iteration);
    };
    const Role role = bound_.graph[ready.instruction->node_index].role;
    const Dataflow::Iteration* it = ready.iteration;
    if (role == Role::kEnter) add(ready.instruction->operand, 0);
    if (role == Role::kNextIteration) add(it->frame->index, it->number + 1);
    if (role == Role::kNextIteration || role == Role::kExit) it = it->frame->parent;
    for (; it->frame->parent != nullptr; it = it->frame->parent) add(it->frame->index, it->number);
  }

  void Keep(const Tensor& value, pb::WatchedOutput output) {
    if (IsPlain(value.dtype()) && std::cmp_greater(value.num_bytes(), room_)) {
      return result_.set_truncated(true);
    }
    EncodeTensor(gpu::OnHost(value), *output.mutable_tensor());
    room_ -= SizeOf(output);
    if (room_ < 0) return result_.set_truncated(true);
    *result_.add_outputs() = std::move(output);
  }

  const BoundGraph& bound_;
  const std::string device_;
  int64_t room_;
  pb::WatchResult result_;
};

}  // namespace

std::unique_ptr<Observer> NewWatch(const BoundGraph& bound, std::string device,
                                   const pb::WatchOptions& options) {
  return std::make_unique<Watch>(bound, std::move(device), LimitOf(options));
}

void TrimWatchResult(const pb::WatchOptions& options, pb::WatchResult& result) {
  google::protobuf::RepeatedPtrField<pb::WatchedOutput> all;
  all.Swap(result.mutable_outputs());
  absl::flat_hash_set<std::string> seen;
  int64_t room = LimitOf(options);
  for (pb::WatchedOutput& output : all) {
    std::string key = absl::StrCat(output.node(), ":", output.output());
    for (const pb::FramePosition& position : output.frames()) {
      absl::StrAppend(&key, ";", position.iteration());
    }
    if (!seen.insert(std::move(key)).second) continue;
    room -= SizeOf(output);
    if (room < 0) return result.set_truncated(true);
    *result.add_outputs() = std::move(output);
  }
}

}  // namespace headrace
