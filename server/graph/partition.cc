#include "server/graph/partition.h"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/strip.h"
#include "server/graph/frames.h"
#include "server/graph/stock_ops.h"

namespace headrace {
namespace {

constexpr int kControl = -1;

struct Transfer {
  int edge;
  std::string name;
  DType dtype;
  const DeviceInfo* from;
  const DeviceInfo* to;
  bool client_terminated = false;
};

Node MakeTransferEnd(const OpTable& ops, const Transfer& transfer, Role role, Attrs attrs = {}) {
  const bool sends = role == Role::kSend;
  attrs.Set(sends ? "T" : "tensor_type", transfer.dtype);
  attrs.Set("tensor_name", absl::StrCat("edge_", transfer.edge, "_", transfer.name));
  attrs.Set("send_device", transfer.from->name);
  attrs.Set("send_device_incarnation", static_cast<int64_t>(transfer.from->incarnation));
  attrs.Set("recv_device", transfer.to->name);
  attrs.Set("client_terminated", transfer.client_terminated);
  attrs.Set(kEdgeAttr, transfer.edge);
  const DeviceInfo* const own = sends ? transfer.from : transfer.to;
  const DeviceInfo* const other = sends ? transfer.to : transfer.from;
  attrs.Set(kPeerTaskAttr, (IsStock(other) ? own : other)->task);
  if (IsStock(other)) attrs.Set(kStockPeerAttr, other->stock_address);
  Node node = MakeNode(ops, sends ? "_Send" : "_Recv",
                       absl::StrCat(transfer.name, sends ? "/_send_" : "/_recv_", transfer.edge),
                       std::move(attrs));
  node.device = own;
  node.is_root = sends;
  return node;
}

// Gives each device its own copy of the nodes that should not, or cannot, feed another device. A
// feed or constant is better sent once from the master. A loop's Enter and NextIteration yield in
// only some iterations, while a Recv would wait in all of them.
class Localizer {
 public:
  Localizer(Graph& graph, const OpTable& ops) : graph_(graph), ops_(ops) {}

  void Run() {
    for (const int index : TopologicalOrder(graph_)) {
      Node& node = graph_[index];
      if (node.role == Role::kRetval || node.role == Role::kExit) {
        node.device = graph_[node.inputs[0].node].device;
      }
    }
    for (int i = 0; i < graph_.size(); ++i) {  // Also visits the copies.
      for (size_t k = 0; k < graph_[i].inputs.size(); ++k) {
        const int source = LocalCopy(graph_[i].inputs[k].node, graph_[i].device);
        graph_[i].inputs[k].node = source;
      }
      for (size_t k = 0; k < graph_[i].controls.size(); ++k) {
        const int source = LocalCopy(graph_[i].controls[k], graph_[i].device);
        graph_[i].controls[k] = source;
      }
    }
    RemoveUnusedNodes(graph_);
  }

 private:
  static bool IsCopied(const Node& node) {
    switch (node.role) {
      case Role::kArg:
      case Role::kNextIteration:
        return true;
      case Role::kConst:
        return node.controls.empty();
      case Role::kEnter:  // A loop-invariant ref has to be read anew in each iteration.
        return !node.info->outputs[0].is_ref || !node.info->attr<bool>("is_constant");
      default:
        return false;
    }
  }

  int LocalCopy(int source, const DeviceInfo* device) {
    if (graph_[source].device == device || !IsCopied(graph_[source])) return source;
    const auto [it, is_new] = copies_.try_emplace({source, device}, graph_.size());
    if (!is_new) return it->second;
    Node copy = graph_[source];
    if (copy.info->outputs[0].is_ref) {  // Consumers on other devices only read the value.
      copy.info =
          MakeNode(ops_, absl::StripPrefix(copy.op(), "Ref"), copy.name(), copy.info->attrs).info;
    }
    copy.device = device;
    copy.is_root = false;
    return graph_.Add(std::move(copy));
  }

  Graph& graph_;
  const OpTable& ops_;
  absl::flat_hash_map<std::pair<int, const DeviceInfo*>, int> copies_;
};

// Replaces every edge between devices by a transfer.
class TransferInserter {
 public:
  TransferInserter(Graph& graph, const OpTable& ops, int first_edge)
      : graph_(graph),
        ops_(ops),
        frames_(FindFrames(graph)),
        loops_(frames_.frames.size()),
        next_edge_(first_edge) {
    for (int i = 0; i < graph.size(); ++i) {
      Loop& loop = loops_[frames_.input_frame[i]];
      if (graph[i].role == Role::kLoopCond) loop.predicates.push_back(i);
      loop.iterates |= graph[i].role == Role::kNextIteration;
    }
    // In a share that TensorFlow has cut, the LoopCond may be on another task.
    for (int i = 0; i < graph.size(); ++i) {
      Loop& loop = loops_[frames_.input_frame[i]];
      if (loop.predicates.empty() && FollowsRemoteLoop(graph[i])) {
        loop.predicates.push_back(graph[i].inputs[1].node);
      }
    }
  }

  void Run() {
    for (int i = 0; i < graph_.size(); ++i) Rewire(i);  // Also visits the nodes that it adds.
  }

 private:
  struct Loop {
    std::vector<int> predicates;
    bool iterates = false;
  };

  bool FollowsRemoteLoop(const Node& node) const {
    if (node.role != Role::kSwitch || graph_[node.inputs[1].node].role != Role::kRecv) return false;
    return std::ranges::any_of(graph_[node.inputs[0].node].inputs, [&](Endpoint input) {
      return graph_[input.node].role == Role::kNextIteration;
    });
  }

  int Add(Node node, const DeviceInfo* device, int output_frame, std::vector<Endpoint> inputs = {},
          std::vector<int> controls = {}) {
    node.device = device;
    node.inputs = std::move(inputs);
    node.controls = std::move(controls);
    frames_.output_frame.push_back(output_frame);
    return graph_.Add(std::move(node));
  }

  void Rewire(int index) {
    const DeviceInfo* device = graph_[index].device;
    std::vector<Endpoint> inputs = graph_[index].inputs;
    std::vector<int> controls = graph_[index].controls;
    for (int& control : controls) control = Receive({control, kControl}, device).node;
    std::vector<int> others = controls;
    std::vector<Endpoint*> remote_refs;
    for (Endpoint& input : inputs) {
      if (graph_.TypeOf(input).is_ref && graph_[input.node].device != device) {
        remote_refs.push_back(&input);
      } else {
        input = Receive(input, device);
        others.push_back(input.node);
      }
    }
    // A ref is read when its consumer is otherwise ready, so the consumer pulls it: the Send waits
    // for a signal from here. A Merge does not wait for all its inputs.
    std::optional<int> signal;
    if (!remote_refs.empty() && !others.empty() && graph_[index].role != Role::kMerge) {
      Deduplicate(others);
      const int frame = frames_.output_frame[others[0]];
      signal = Add(MakeNode(ops_, "NoOp", graph_[index].name() + "/_ready"), device, frame, {},
                   std::move(others));
    }
    for (Endpoint* input : remote_refs) {
      if (graph_[index].info->inputs[input - inputs.data()].is_ref) {
        FailAt(*graph_[index].info, Code::kInvalidArgument, "The node '", graph_[index].name(),
               "' updates '", graph_[input->node].name(), "', which is on another device");
      }
      *input = {AddTransfer(*input, device, signal)};
    }
    graph_[index].inputs = std::move(inputs);
    graph_[index].controls = std::move(controls);
  }

  // The value, or the control signal, as `device` sees it.
  Endpoint Receive(Endpoint source, const DeviceInfo* device) {
    if (graph_[source.node].device == device) return source;
    const auto key = std::tuple(source.node, source.output, device);
    if (const auto it = received_.find(key); it != received_.end()) return {it->second};
    if (source.output == kControl) {
      const Node& node = graph_[source.node];
      source = {Add(MakeConstant(ops_, node.name() + "/_signal", Tensor::Scalar(true)), node.device,
                    frames_.output_frame[source.node], {}, {source.node})};
    }
    const int recv = AddTransfer(source, device, {});
    return {received_[key] = recv};
  }

  int AddTransfer(Endpoint source, const DeviceInfo* to, std::optional<int> signal) {
    const Transfer transfer{next_edge_++, graph_[source.node].name(), graph_.TypeOf(source).dtype,
                            graph_[source.node].device, to};
    const int frame = frames_.output_frame[source.node];
    std::vector<int> send_after, recv_after;
    if (signal.has_value()) send_after = {*signal};
    if (frame != 0) {
      Pacer(frame, transfer.from);
      recv_after = {Pacer(frame, to)};
    }
    Add(MakeTransferEnd(ops_, transfer, Role::kSend), transfer.from, frame, {source},
        std::move(send_after));
    return Add(MakeTransferEnd(ops_, transfer, Role::kRecv), to, frame, {}, std::move(recv_after));
  }

  // A node that runs once, live, in every iteration of the frame on that device. It belongs to a
  // small loop of the device's own, which follows the real loop's predicate.
  int Pacer(int frame, const DeviceInfo* device) {
    if (const auto it = pacers_.find({frame, device}); it != pacers_.end()) return it->second;
    const Frames::Frame& info = frames_.frames[frame];
    const std::string prefix = absl::StrCat("_pacer_", pacers_.size(), "_", frame, "/");
    const auto add = [&](const std::string& op, std::vector<Endpoint> inputs, Attrs attrs = {}) {
      attrs.Set("T", DType::kBool);
      return Add(MakeNode(ops_, op, prefix + op, std::move(attrs)), device, frame,
                 std::move(inputs));
    };
    int pacer =
        frame == 0
            ? Add(MakeConstant(ops_, prefix + "start", Tensor::Scalar(true)), device, 0)
            : add("Enter", {{Pacer(info.parent, device)}},
                  {{"frame_name", info.name}, {"parallel_iterations", info.parallel_iterations}});
    if (frame != 0 && loops_[frame].iterates) {
      Require(loops_[frame].predicates.size() == 1, "The loop '", info.name,
              "' spans devices, so it needs exactly one LoopCond");
      pacer = add("Merge", {{pacer}, {pacer}}, {{"N", 2}});
      const int branch = add("Switch", {{pacer}, {loops_[frame].predicates[0]}});
      const int next = add("NextIteration", {{branch, 1}});
      graph_[pacer].inputs[1] = {next};
    }
    return pacers_[{frame, device}] = pacer;
  }

  Graph& graph_;
  const OpTable& ops_;
  Frames frames_;
  std::vector<Loop> loops_;
  int next_edge_;
  absl::flat_hash_map<std::tuple<int, int, const DeviceInfo*>, int> received_;
  absl::flat_hash_map<std::pair<int, const DeviceInfo*>, int> pacers_;
};

// Gives an _Arg or _Retval the partition's next index, and notes which of the step's it was.
void Renumber(Node& node, std::vector<int>& step_indices) {
  NodeInfo info = *node.info;
  step_indices.push_back(static_cast<int>(info.attr<int64_t>("index")));
  info.attrs.Set("index", std::ssize(step_indices) - 1);
  node.info = std::make_shared<const NodeInfo>(std::move(info));
}

}  // namespace

std::vector<Partition> SplitByDevice(Graph graph, const OpTable& ops, int first_edge) {
  const auto same_device = [&](const Node& node) { return node.device == graph[0].device; };
  if (!std::ranges::all_of(graph.nodes, same_device)) {
    Localizer(graph, ops).Run();
    TransferInserter(graph, ops, first_edge).Run();
  }
  AdaptToStockTasks(graph, ops);
  std::map<std::pair<int, const DeviceInfo*>, Partition> by_device;
  const auto partition_of = [&](const Node& node) -> Partition& {
    return by_device[{node.device->task, node.device}];
  };
  std::vector<int> positions;
  for (Node& node : graph.nodes) {
    Partition& partition = partition_of(node);
    partition.device = node.device;
    if (node.role == Role::kArg) Renumber(node, partition.feeds);
    if (node.role == Role::kRetval) Renumber(node, partition.fetches);
    positions.push_back(partition.graph.Add(std::move(node)));
  }
  std::vector<Partition> partitions;
  for (auto& [key, partition] : by_device) {
    for (Node& node : partition.graph.nodes) {
      for (Endpoint& input : node.inputs) input.node = positions[input.node];
      for (int& control : node.controls) control = positions[control];
    }
    partitions.push_back(std::move(partition));
  }
  return partitions;
}

void RouteThroughRendezvous(Graph& graph, const OpTable& ops, const DeviceInfo& device,
                            int num_feeds) {
  for (Node& node : graph.nodes) {
    if (node.role != Role::kArg && node.role != Role::kRetval) continue;
    const bool is_feed = node.role == Role::kArg;
    const int edge =
        static_cast<int>(node.info->attr<int64_t>("index")) + (is_feed ? 0 : num_feeds);
    const Transfer transfer{edge, node.name(), node.info->attr<DType>("T"), &device, &device, true};
    Node end = MakeTransferEnd(ops, transfer, is_feed ? Role::kRecv : Role::kSend,
                               {{"_name", node.info->attr<std::string>("_name")}});
    end.inputs = node.inputs;
    node = std::move(end);
  }
}

}  // namespace headrace
