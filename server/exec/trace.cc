#include "server/exec/trace.h"

#include <unistd.h>

#include <chrono>

#include "absl/strings/str_join.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/config.pb.h"

namespace headrace {
namespace {

constexpr size_t kMaxEntries = 1'000'000;

int64_t NowNs() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

// "name = Op(input, ...)" for each instruction, which is what timeline viewers parse.
std::vector<std::string> Labels(const Program& program) {
  std::vector<std::vector<std::string>> inputs(program.instructions.size());
  for (size_t i = 0; i < inputs.size(); ++i) inputs[i].resize(program.instructions[i].num_inputs);
  for (const Instruction& source : program.instructions) {
    for (int e = source.first_edge; e < source.end_edge; ++e) {
      const Edge& edge = program.edges[e];
      if (edge.output == Edge::kControl) continue;
      inputs[edge.target][edge.slot - program.instructions[edge.target].first_slot] =
          edge.output == 0 ? source.node->name : absl::StrCat(source.node->name, ":", edge.output);
    }
  }
  std::vector<std::string> labels;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const NodeInfo& node = *program.instructions[i].node;
    labels.push_back(
        absl::StrCat(node.name, " = ", node.op_name, "(", absl::StrJoin(inputs[i], ", "), ")"));
  }
  return labels;
}

}  // namespace

void Trace::Span::Begin() {
  static thread_local const uint32_t this_thread = gettid();
  thread = this_thread;
  start_ns = NowNs();
}

void Trace::Span::End() { end_ns = NowNs(); }

void Trace::Add(const Instruction& instruction, Span span, const Tensor* outputs) {
  if (entries_.size() == kMaxEntries) return;
  Entry& entry = entries_.emplace_back(&instruction, span);
  for (int i = 0; i < instruction.num_outputs; ++i) {
    if (outputs[i].valid() && !instruction.node->outputs[i].is_ref) {
      entry.outputs.push_back({i, outputs[i].dtype(), outputs[i].shape()});
    }
  }
}

void Trace::Export(const Program& program, pb::DeviceStepStats& out) const {
  const std::vector<std::string> labels = Labels(program);
  for (const Entry& entry : entries_) {
    const int64_t duration_ns = entry.span.end_ns - entry.span.start_ns;
    pb::NodeExecStats& stats = *out.add_node_stats();
    stats.set_node_name(entry.instruction->node->name);
    stats.set_timeline_label(labels[entry.instruction - program.instructions.data()]);
    stats.set_thread_id(entry.span.thread);
    stats.set_all_start_nanos(entry.span.start_ns);
    stats.set_all_start_micros(entry.span.start_ns / 1000);
    stats.set_op_end_rel_nanos(duration_ns);
    stats.set_all_end_rel_nanos(duration_ns);
    stats.set_op_end_rel_micros(duration_ns / 1000);
    stats.set_all_end_rel_micros(duration_ns / 1000);
    for (const Output& output : entry.outputs) {
      pb::NodeOutput& proto = *stats.add_output();
      proto.set_slot(output.slot);
      pb::TensorDescription& tensor = *proto.mutable_tensor_description();
      tensor.set_dtype(static_cast<pb::DataType>(output.dtype));
      EncodeShape(output.shape, *tensor.mutable_shape());
      tensor.mutable_allocation_description()->set_allocator_name("host");
      tensor.mutable_allocation_description()->set_requested_bytes(
          output.shape.num_elements() * static_cast<int64_t>(ElementSize(output.dtype)));
    }
  }
}

}  // namespace headrace
