#include "server/exec/program.h"

#include <algorithm>
#include <tuple>

namespace headrace {
namespace {

class Linker {
 public:
  Linker(const BoundGraph& bound, const std::vector<Block>& blocks, Program& program)
      : bound_(bound),
        graph_(bound.graph),
        blocks_(blocks),
        program_(program),
        block_of_(graph_.size(), kNoBlock),
        instruction_of_(graph_.size()),
        results_(blocks.size()) {
    for (int b = 0; b < std::ssize(blocks); ++b) {
      for (const int node : blocks[b]) block_of_[node] = b;
    }
  }

  void Run() {
    for (const Frames::Frame& frame : bound_.frames.frames) {
      program_.frames.push_back({frame.parallel_iterations});
    }
    if (!blocks_.empty()) AssembleBlocks();
    for (int node = 0; node < graph_.size(); ++node) {
      if (block_of_[node] == kNoBlock) AddNode(node);
    }
    for (int b = 0; b < std::ssize(blocks_); ++b) AddBlock(b);
    for (int32_t target = 0; target < std::ssize(program_.instructions); ++target) {
      program_.instructions[target].opcode == Opcode::kBlock ? ConnectBlock(target)
                                                             : ConnectNode(target);
    }
    SortEdges();
  }

 private:
  static constexpr int kNoBlock = -1;

  void AssembleBlocks() {
    may_be_dead_ = FindMayBeDead(bound_);
    for (int node = 0; node < graph_.size(); ++node) {
      const auto need = [&](Crossing crossing) {
        const int block = block_of_[crossing.node];
        if (block != kNoBlock && block != block_of_[node]) results_[block].push_back(crossing);
      };
      for (const auto [source, output] : graph_[node].inputs) need({source, output});
      for (const int control : graph_[node].controls) {
        if (may_be_dead_[control]) need({control, Crossing::kControl});
      }
    }
    program_.listings.reserve(blocks_.size());
    for (size_t b = 0; b < blocks_.size(); ++b) {
      std::ranges::sort(results_[b]);
      results_[b].erase(std::ranges::unique(results_[b]).begin(), results_[b].end());
      program_.listings.emplace_back(bound_, may_be_dead_, blocks_[b], results_[b]);
    }
  }

  // Gives the instruction its counter and its input slots.
  Instruction& Add(Instruction in, Counter counter) {
    const auto position = static_cast<int32_t>(program_.instructions.size());
    FrameLayout& frame = program_.frames[bound_.frames.input_frame[in.node_index]];
    in.node = graph_[in.node_index].info.get();
    in.counter = static_cast<int32_t>(frame.counters.size());
    in.first_slot = static_cast<int32_t>(frame.reads_ref.size());
    frame.counters.push_back(counter);
    frame.reads_ref.resize(in.first_slot + in.num_inputs);
    if (counter.pending == 0) program_.sources.push_back(position);
    program_.max_outputs = std::max(program_.max_outputs, in.num_outputs);
    instruction_of_[in.node_index] = position;
    return program_.instructions.emplace_back(in);
  }

  void AddNode(int index) {
    const Node& node = graph_[index];
    const Operation& operation = bound_.operations[index];
    const auto num_inputs = static_cast<int32_t>(node.inputs.size());
    const auto num_controls = static_cast<int32_t>(node.controls.size());
    Instruction& in = Add({.opcode = operation.opcode,
                           .cost = operation.cost,
                           .num_inputs = num_inputs,
                           .num_outputs = static_cast<int32_t>(node.info->outputs.size()),
                           .operand = operation.operand,
                           .peer_task = operation.peer_task,
                           .node_index = index},
                          node.role == Role::kMerge ? Counter{num_controls + 1, num_inputs}
                                                    : Counter{num_controls + num_inputs, 0});
    FrameLayout& frame = program_.frames[bound_.frames.input_frame[index]];
    for (int i = 0; i < num_inputs; ++i) {
      if (!graph_.TypeOf(node.inputs[i]).is_ref || node.info->inputs[i].is_ref) continue;
      frame.reads_ref[in.first_slot + i] = true;
      in.reads_refs = true;
    }
    if (operation.kernel != nullptr) in.kernel = operation.kernel->kernel.get();
    if (node.role == Role::kConst) {
      in.constant = &in.node->attr<Tensor>("value");
    } else if (node.role == Role::kEnter) {
      in.operand = bound_.frames.output_frame[index];
      ++program_.frames[in.operand].num_enters;
    } else if (node.role == Role::kExit) {
      in.operand = static_cast<int32_t>(frame.exits.size());
      frame.exits.push_back(instruction_of_[index]);
    }
  }

  void AddBlock(int b) {
    const Listing& listing = program_.listings[b];
    Add({.opcode = Opcode::kBlock,
         .num_inputs = static_cast<int32_t>(listing.arguments.size()),
         .num_outputs = static_cast<int32_t>(listing.results.size()),
         .operand = b,
         .node_index = blocks_[b][0]},
        {static_cast<int32_t>(listing.arguments.size() + listing.waits_for.size()), 0});
    for (const int node : blocks_[b]) instruction_of_[node] = instruction_of_[blocks_[b][0]];
  }

  void Connect(Crossing from, int32_t target, int32_t slot, Edge::Kind kind) {
    int32_t output = from.output;
    if (const int block = block_of_[from.node]; block != kNoBlock) {
      const std::vector<Crossing>& results = results_[block];
      const auto it = std::ranges::lower_bound(results, from);
      output = it != results.end() && *it == from ? it - results.begin() : Edge::kNone;
    }
    edges_.emplace_back(instruction_of_[from.node],
                        Edge{target, program_.instructions[target].counter, slot, output, kind});
  }

  void ConnectNode(int32_t target) {
    using enum Edge::Kind;
    const Instruction& in = program_.instructions[target];
    const Node& node = graph_[in.node_index];
    const bool is_merge = in.opcode == Opcode::kMerge;
    for (int32_t i = 0; i < in.num_inputs; ++i) {
      const auto [source, output] = node.inputs[i];
      const bool enters = bound_.operations[source].opcode == Opcode::kEnter;
      Connect({source, output}, target, in.first_slot + i,
              !is_merge ? kPlain : (enters ? kMergeEntry : kMergeData));
    }
    for (const int source : node.controls) {
      Connect({source, Crossing::kControl}, target, Edge::kNone, is_merge ? kMergeControl : kPlain);
    }
  }

  void ConnectBlock(int32_t target) {
    const Instruction& in = program_.instructions[target];
    const Listing& listing = program_.listings[in.operand];
    for (int32_t i = 0; i < in.num_inputs; ++i) {
      Connect(listing.arguments[i], target, in.first_slot + i, Edge::Kind::kPlain);
    }
    for (const int source : listing.waits_for) {
      Connect({source, Crossing::kControl}, target, Edge::kNone, Edge::Kind::kPlain);
    }
  }

  // Edges that only look at an output come before those that may move it.
  void SortEdges() {
    std::ranges::stable_sort(edges_, {}, [](const std::pair<int32_t, Edge>& entry) {
      return std::tuple(entry.first, entry.second.output, entry.second.slot != Edge::kNone);
    });
    program_.edges.reserve(edges_.size());
    for (int32_t i = 0; i < std::ssize(edges_); ++i) {
      auto [source, edge] = edges_[i];
      Instruction& in = program_.instructions[source];
      if (in.end_edge == 0) in.first_edge = i;
      in.end_edge = i + 1;
      edge.last_use = i + 1 == std::ssize(edges_) || edges_[i + 1].first != source ||
                      edges_[i + 1].second.output != edge.output;
      program_.edges.push_back(edge);
    }
  }

  const BoundGraph& bound_;
  const Graph& graph_;
  const std::vector<Block>& blocks_;
  Program& program_;
  std::vector<int> block_of_;
  std::vector<int32_t> instruction_of_;
  std::vector<bool> may_be_dead_;
  std::vector<std::vector<Crossing>> results_;   // For each block, sorted.
  std::vector<std::pair<int32_t, Edge>> edges_;  // With their sources.
};

}  // namespace

Program::Program(const BoundGraph& bound, const std::vector<Block>& blocks) {
  static_assert(Crossing::kControl == Edge::kNone);
  Linker(bound, blocks, *this).Run();
}

}  // namespace headrace
