#include "server/gpu/residency.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "kernels/eager/eager.h"
#include "kernels/gpu/gpu.h"
#include "server/graph/partition.h"

namespace headrace {
namespace {

using Side = gpu::Needs::Side;

enum class Memory : uint8_t {
  kHost,
  kDevice,
  kAny,  // Of an output: on the host or on another GPU. Of an input: wherever it is.
};

// Whether the executor hands the node's first input, or for a Merge any input, on as it is.
bool Carries(const Node& node) {
  return node.role == Role::kSwitch || node.role == Role::kMerge || node.role == Role::kEnter ||
         node.role == Role::kExit || node.role == Role::kNextIteration || node.op() == "Identity";
}

bool JoinsLocalGpus(const Node& transfer, DType dtype) {
  if (transfer.info->attrs.Has(kStockPeerAttr)) return false;  // Anyone may ask for its value.
  const DeviceName from = DeviceName::Parse(transfer.info->attr<std::string>("send_device"));
  const DeviceName to = DeviceName::Parse(transfer.info->attr<std::string>("recv_device"));
  return gpu::LivesOnDevice(dtype) && from.TaskOnly() == to.TaskOnly() && from.type == to.type;
}

class MemoryAssigner {
 public:
  explicit MemoryAssigner(Graph& graph) : graph_(graph), on_device_(graph.size()) {
    needs_.reserve(graph.size());
    for (const Node& node : graph.nodes) {
      const bool is_of_host = node.op() == kLookUpOp || node.op() == kKeepOp;
      if (node.role == Role::kCompute && !is_of_host && !gpu::CanRun(*node.info)) {
        FailAt(
            *node.info, Code::kInvalidArgument, "The op ", node.op(), " of the node '", node.name(),
            "' has no GPU kernel for its dtypes and attrs, but needs a variable that was on a GPU "
            "before the node was added. Put that variable on /cpu:0");
      }
      needs_.push_back(gpu::NeedsOf(*node.info));
    }
  }

  void Run() {
    const std::vector<int> order = TopologicalOrder(graph_);
    for (bool changed = true; std::exchange(changed, false);) {  // Again for loops' back edges.
      for (const int node : order) changed |= Promote(node);
    }
    for (const int node : order) AddCopies(node);
    for (const int index : order) {
      Node& node = graph_[index];
      const bool has_kernel = node.role == Role::kCompute || node.role == Role::kConst;
      if (has_kernel && !Carries(node)) node.info = gpu::Bind(node.info, on_device_[index]);
    }
  }

 private:
  // Each output of an IdentityN stays where its input is, so its integers do not follow its floats.
  bool PassesAsItIs(int node, int i) const {
    const EdgeType type = graph_[node].info->inputs[i];
    return graph_[node].op() == "IdentityN" && !gpu::LivesOnDevice(type.dtype);
  }

  Memory Gives(Endpoint value) const {
    while (graph_[value.node].op() == "IdentityN" && PassesAsItIs(value.node, value.output)) {
      value = graph_[value.node].inputs[value.output];
    }
    const Node& node = graph_[value.node];
    if (node.role == Role::kRecv && JoinsLocalGpus(node, graph_.TypeOf(value).dtype)) {
      return Memory::kAny;
    }
    const bool on_device =
        on_device_[value.node] && (Carries(node) ? node.role != Role::kMerge || value.output == 0
                                                 : needs_[value.node].device_outputs[value.output]);
    return on_device ? Memory::kDevice : Memory::kHost;
  }

  // Where the node would take that input if it ran on the device.
  bool CanTakeOnDevice(int index, int i) const {
    const Node& node = graph_[index];
    if (Carries(node)) return i == 0 || node.role == Role::kMerge;
    return needs_[index].side != Side::kHost && needs_[index].device_inputs[i];
  }

  Memory Wants(int index, int i) const {
    const Node& node = graph_[index];
    if (PassesAsItIs(index, i) ||
        (node.role == Role::kSend && JoinsLocalGpus(node, node.info->inputs[i].dtype))) {
      return Memory::kAny;
    }
    return on_device_[index] && CanTakeOnDevice(index, i) ? Memory::kDevice : Memory::kHost;
  }

  bool BelongsOnDevice(int index) const {
    const Node& node = graph_[index];
    if (Carries(node) ? gpu::LivesOnDevice(node.info->outputs[0].dtype)
                      : needs_[index].side == Side::kDevice) {
      return true;
    }
    for (int i = 0; i < std::ssize(node.inputs); ++i) {
      if (CanTakeOnDevice(index, i) && Gives(node.inputs[i]) == Memory::kDevice) return true;
    }
    return false;
  }

  // Returns whether it has moved any node to the device.
  bool Promote(int index) {
    if (on_device_[index] || !BelongsOnDevice(index)) return false;
    on_device_[index] = true;
    if (graph_[index].role != Role::kMerge) return true;
    // Nothing may come between a loop's Merge and its inputs, so their copies go before them.
    for (const Endpoint input : graph_[index].inputs) {
      const Role role = graph_[input.node].role;
      if ((role == Role::kEnter || role == Role::kNextIteration) && !graph_.TypeOf(input).is_ref) {
        on_device_[input.node] = true;
      }
    }
    return true;
  }

  std::optional<gpu::Transfer> TransferFor(int index, int i) const {
    const Node& node = graph_[index];
    const EdgeType type = node.info->inputs[i];
    const Memory gives = Gives(node.inputs[i]), wants = Wants(index, i);
    if (type.is_ref || wants == Memory::kAny) return std::nullopt;
    if (type.dtype == DType::kResource && node.role == Role::kSend) return gpu::Transfer::kDownload;
    if (gives == wants) return std::nullopt;
    if (wants == Memory::kHost) return gpu::Transfer::kDownload;
    if (type.dtype == DType::kVariant) return std::nullopt;  // Elements move when they are read.
    return graph_[node.inputs[i].node].role == Role::kConst ? gpu::Transfer::kConstantUpload
                                                            : gpu::Transfer::kUpload;
  }

  int AddCopy(gpu::Transfer transfer, Endpoint source, const NodeInfo& user) {
    const char* const suffix = transfer == gpu::Transfer::kDownload ? "/_download_" : "/_upload_";
    Node copy{NodeInfo()};
    copy.info =
        gpu::MakeTransfer(transfer, absl::StrCat(graph_[source.node].name(), suffix, source.output),
                          BlamedName(source, user), graph_.TypeOf(source).dtype);
    copy.inputs = {source};
    return graph_.Add(std::move(copy));
  }

  // The client's node that answers for a copy's errors, such as that of reading a ref too early.
  std::string BlamedName(Endpoint source, const NodeInfo& user) const {
    const NodeInfo& node = user.op_name.starts_with('_') ? *graph_[source.node].info : user;
    return node.origin.empty() ? node.name : node.origin;
  }

  void AddCopies(int index) {
    std::vector<Endpoint> inputs = graph_[index].inputs;
    const NodeInfoPtr user = graph_[index].info;
    std::vector<int> waits = graph_[index].controls, ref_readers;
    for (int i = 0; i < std::ssize(inputs); ++i) {
      const Endpoint source = inputs[i];
      const std::optional<gpu::Transfer> transfer = TransferFor(index, i);
      if (transfer && graph_.TypeOf(source).is_ref) {
        inputs[i] = {ref_readers.emplace_back(AddCopy(*transfer, source, *user))};
        continue;
      }
      if (transfer) {
        const auto [it, is_new] = copies_.try_emplace({source.node, source.output, *transfer});
        if (is_new) it->second = AddCopy(*transfer, source, *user);
        inputs[i] = {it->second};
      }
      waits.push_back(inputs[i].node);
    }
    // A ref is read when its consumer is otherwise ready. A Merge does not wait for all its inputs.
    if (!ref_readers.empty() && graph_[index].role != Role::kMerge) {
      Deduplicate(waits);
      for (const int reader : ref_readers) graph_[reader].controls = waits;
    }
    graph_[index].inputs = std::move(inputs);
  }

  Graph& graph_;
  std::vector<gpu::Needs> needs_;
  std::vector<bool> on_device_;  // Whether a node has its GPU kernel, or carries a device's value.
  std::map<std::tuple<int, int, gpu::Transfer>, int> copies_;
};

}  // namespace

Graph AssignMemory(Graph graph) {
  MemoryAssigner(graph).Run();
  return graph;
}

}  // namespace headrace
