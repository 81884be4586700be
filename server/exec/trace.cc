#include "server/exec/trace.h"

#include "absl/strings/str_join.h"
#include "kernels/wire/tensor_codec.h"
#include "protos/config.pb.h"
#include "server/graph/export.h"

namespace headrace {
namespace {

constexpr size_t kMaxEntries = 1'000'000;

class Trace final : public Observer {
 public:
  Trace(const Graph& graph, std::string device) : graph_(graph), device_(std::move(device)) {}

  void OnNode(Dataflow::Ready ready, Span span, const Tensor* outputs) override {
    if (entries_.size() == kMaxEntries) return;
    const Instruction& in = *ready.instruction;
    Entry& entry = entries_.emplace_back(in.node_index, span);
    for (int i = 0; i < in.num_outputs; ++i) {
      if (outputs[i].valid() && !in.node->outputs[i].is_ref) {
        entry.outputs.push_back({i, outputs[i].dtype(), outputs[i].shape()});
      }
    }
  }

  void Export(pb::RunMetadata& metadata) override {
    pb::DeviceStepStats& out = *metadata.mutable_step_stats()->add_dev_stats();
    out.set_device(device_);
    for (const Entry& entry : entries_) ExportEntry(entry, *out.add_node_stats());
  }

 private:
  struct Output {
    int slot;
    DType dtype;
    Shape shape;
  };
  struct Entry {
    int node;
    Span span;
    std::vector<Output> outputs;
  };

  void ExportEntry(const Entry& entry, pb::NodeExecStats& stats) const {
    const Node& node = graph_[entry.node];
    std::vector<std::string> inputs = InputNames(graph_, node);
    inputs.resize(node.inputs.size());
    const int64_t duration_ns = entry.span.end_ns - entry.span.start_ns;
    stats.set_node_name(node.name());
    // Timeline viewers parse this.
    stats.set_timeline_label(
        absl::StrCat(node.name(), " = ", node.op(), "(", absl::StrJoin(inputs, ", "), ")"));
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

  const Graph& graph_;
  const std::string device_;
  std::vector<Entry> entries_;
};

}  // namespace

std::unique_ptr<Observer> NewTrace(const BoundGraph& bound, std::string device) {
  return std::make_unique<Trace>(bound.graph, std::move(device));
}

}  // namespace headrace
