#include "server/exec/program.h"

#include <algorithm>

#include "server/graph/frames.h"
#include "server/graph/partition.h"

namespace headrace {
namespace {

Opcode OpcodeOf(const Node& node) {
  switch (node.role) {
    case Role::kCompute:
      if (node.op() == "NoOp") return Opcode::kNoOp;
      return node.op() == "Identity" ? Opcode::kForward : Opcode::kKernel;
    case Role::kConst:
      return Opcode::kConst;
    case Role::kSwitch:
      return Opcode::kSwitch;
    case Role::kMerge:
      return Opcode::kMerge;
    case Role::kEnter:
      return node.info->attr<bool>("is_constant") ? Opcode::kConstantEnter : Opcode::kEnter;
    case Role::kExit:
      return Opcode::kExit;
    case Role::kNextIteration:
      return Opcode::kNextIteration;
    case Role::kLoopCond:
      return Opcode::kForward;
    case Role::kControlTrigger:
      return Opcode::kTrigger;
    case Role::kArg:
      return Opcode::kArg;
    case Role::kRetval:
      return Opcode::kRetval;
    case Role::kSend:
      return Opcode::kSend;
    case Role::kRecv:
      return Opcode::kRecv;
  }
  Fail(Code::kInternal, "A node has no role");
}

int32_t SmallAttr(const Node& node, std::string_view name) {
  const int64_t value = node.info->attr<int64_t>(name);
  Require(0 <= value && value < (1 << 30), "The attr '", name, "' is out of range");
  return static_cast<int32_t>(value);
}

void BindKernel(const Node& node, std::string_view device_type, KernelCache& cache,
                Program& program, Instruction& in) {
  const BoundKernel& bound = *program.kernels.emplace_back(cache.Get(node, device_type));
  in.node = bound.node.get();
  in.kernel = bound.kernel.get();
  in.cost = in.node->op->cost;
  if (in.opcode == Opcode::kConst) in.constant = &in.node->attr<Tensor>("value");
  if (dynamic_cast<AsyncKernel*>(in.kernel) != nullptr) in.opcode = Opcode::kAsyncKernel;
  program.may_wait |= in.opcode == Opcode::kAsyncKernel || in.cost == Cost::kBlocking;
}

// Gives the node its counter and its input slots.
void Lay(const Graph& graph, const Node& node, FrameLayout& frame, Instruction& in) {
  const auto num_controls = static_cast<int32_t>(node.controls.size());
  in.num_inputs = static_cast<int32_t>(node.inputs.size());
  in.num_outputs = static_cast<int32_t>(node.info->outputs.size());
  in.counter = static_cast<int32_t>(frame.counters.size());
  in.first_slot = static_cast<int32_t>(frame.reads_ref.size());
  frame.counters.push_back(in.opcode == Opcode::kMerge ? Counter{num_controls + 1, in.num_inputs}
                                                       : Counter{num_controls + in.num_inputs, 0});
  for (int i = 0; i < in.num_inputs; ++i) {
    frame.reads_ref.push_back(graph.TypeOf(node.inputs[i]).is_ref && !node.info->inputs[i].is_ref);
    in.reads_refs |= frame.reads_ref.back();
  }
}

void SetOperand(const Node& node, int index, const Frames& frames, Program& program) {
  Instruction& in = program.instructions[index];
  if (node.role == Role::kEnter) {
    in.operand = frames.output_frame[index];
    ++program.frames[in.operand].num_enters;
  } else if (node.role == Role::kExit) {
    std::vector<int32_t>& exits = program.frames[frames.input_frame[index]].exits;
    in.operand = static_cast<int32_t>(exits.size());
    exits.push_back(index);
  } else if (node.role == Role::kArg || node.role == Role::kRetval) {
    int32_t& count = node.role == Role::kArg ? program.num_args : program.num_results;
    in.operand = SmallAttr(node, "index");
    count = std::max(count, in.operand + 1);
  } else if (node.role == Role::kSend || node.role == Role::kRecv) {
    in.operand = SmallAttr(node, kEdgeAttr);
    in.peer_task = SmallAttr(node, kPeerTaskAttr);
    program.has_transfers = true;
  }
}

void LinkEdges(const Graph& graph, Program& program) {
  std::vector<std::vector<Edge>> outgoing(graph.size());
  for (int32_t target = 0; target < graph.size(); ++target) {
    const Instruction& in = program.instructions[target];
    const bool is_merge = in.opcode == Opcode::kMerge;
    for (int32_t i = 0; i < in.num_inputs; ++i) {
      const auto [source, output] = graph[target].inputs[i];
      const bool enters = program.instructions[source].opcode == Opcode::kEnter;
      const Edge::Kind merge_kind = enters ? Edge::Kind::kMergeEntry : Edge::Kind::kMergeData;
      outgoing[source].push_back({target, in.counter, in.first_slot + i, output,
                                  is_merge ? merge_kind : Edge::Kind::kPlain, false});
    }
    for (const int source : graph[target].controls) {
      outgoing[source].push_back({target, in.counter, 0, Edge::kControl,
                                  is_merge ? Edge::Kind::kMergeControl : Edge::Kind::kPlain,
                                  false});
    }
  }
  for (int source = 0; source < graph.size(); ++source) {
    std::vector<Edge>& edges = outgoing[source];
    std::ranges::stable_sort(edges, {}, &Edge::output);
    for (size_t i = 0; i < edges.size(); ++i) {
      edges[i].last_use = i + 1 == edges.size() || edges[i + 1].output != edges[i].output;
    }
    program.instructions[source].first_edge = static_cast<int32_t>(program.edges.size());
    program.edges.insert(program.edges.end(), edges.begin(), edges.end());
    program.instructions[source].end_edge = static_cast<int32_t>(program.edges.size());
  }
}

}  // namespace

Program::Program(const Graph& graph, std::string_view device_type, KernelCache& cache) {
  const Frames found = FindFrames(graph);
  for (const Frames::Frame& frame : found.frames) frames.push_back({frame.parallel_iterations});
  instructions.reserve(graph.size());
  for (int index = 0; index < graph.size(); ++index) {
    const Node& node = graph[index];
    Instruction& in = instructions.emplace_back(OpcodeOf(node));
    const absl::Status status = Catch([&] {
      if (in.opcode == Opcode::kKernel || in.opcode == Opcode::kConst) {
        BindKernel(node, device_type, cache, *this, in);
      } else {
        in.node = nodes.emplace_back(node.info).get();
      }
      SetOperand(node, index, found, *this);
    });
    if (!status.ok()) Throw(BlameNode(status, *node.info));
    Lay(graph, node, frames[found.input_frame[index]], in);
    max_outputs = std::max(max_outputs, in.num_outputs);
    if (node.inputs.empty() && node.controls.empty()) sources.push_back(index);
  }
  LinkEdges(graph, *this);
}

}  // namespace headrace
