#include "server/exec/blocks.h"

#include <algorithm>
#include <map>

namespace headrace {
namespace {

// Entering and leaving a block costs about as much as running two nodes by dataflow.
constexpr size_t kMinBlockNodes = 4;

// Calls visit(source) for each data and control edge into the node.
template <typename Visit>
void ForEachSource(const Node& node, Visit visit) {
  for (const Endpoint input : node.inputs) visit(input.node);
  for (const int control : node.controls) visit(control);
}

class BlockFinder {
 public:
  BlockFinder(const BoundGraph& bound, const std::vector<bool>& costly)
      : bound_(bound),
        graph_(bound.graph),
        costly_(costly),
        num_nodes_(bound.size()),
        whole_(bound.frames.frames.size(), true),
        order_(bound.frames.frames.size()),
        units_(num_nodes_) {}

  std::vector<Block> Run() {
    if (!OrderEachFrame()) return {};
    FindWholeLoops();
    GroupFrame(0);
    for (Group& group : groups_) {
      if (group.nodes.size() >= kMinBlockNodes) blocks_.push_back(std::move(group.nodes));
    }
    return std::move(blocks_);
  }

 private:
  // A unit is what a node's consumers wait for: the node itself, under its own number, or its
  // group, numbered from num_nodes_. Nobody needs to wait for a feed, or for what feeds alone lead
  // to.
  static constexpr int kAtStart = -1;

  struct Group {
    std::vector<int> waits_for;  // Units, sorted. Fixed from the start, so groups form no cycle.
    Block nodes;
  };

  Opcode OpcodeOf(int node) const { return bound_.operations[node].opcode; }

  bool IsCheap(int node) const {
    switch (OpcodeOf(node)) {
      case Opcode::kKernel:
        return !costly_[node] && (bound_.operations[node].cost == Cost::kByInputSize ||
                                  bound_.operations[node].cost == Cost::kTrivial);
      case Opcode::kConst:
      case Opcode::kForward:
      case Opcode::kNoOp:
      case Opcode::kSwitch:
      case Opcode::kMerge:
        return true;
      default:
        return false;
    }
  }

  // Orders the items of each frame as dataflow would run them. An item is a node, or a child frame
  // as a whole, numbered from num_nodes_. Fails if some loop feeds its own Enters.
  bool OrderEachFrame() {
    const int num_items = num_nodes_ + static_cast<int>(order_.size());
    std::vector<std::vector<int>> consumers(num_items);
    std::vector<int> pending(num_items);
    for (int node = 0; node < num_nodes_; ++node) {
      const int to = graph_[node].role == Role::kEnter ? FrameItem(node) : node;
      ForEachSource(graph_[node], [&](int source) {
        const Role role = graph_[source].role;
        if (role == Role::kNextIteration && graph_[node].role == Role::kMerge) return;
        consumers[role == Role::kExit ? FrameItem(source) : source].push_back(to);
        ++pending[to];
      });
    }
    std::vector<int> queue;
    for (int node = 0; node < num_nodes_; ++node) {
      if (graph_[node].role == Role::kEnter || pending[node] == 0) queue.push_back(node);
    }
    for (size_t next = 0; next < queue.size(); ++next) {
      const int item = queue[next];
      order_[item < num_nodes_ ? HomeFrame(bound_, item)
                               : bound_.frames.frames[item - num_nodes_].parent]
          .push_back(item);
      for (const int consumer : consumers[item]) {
        if (--pending[consumer] == 0) queue.push_back(consumer);
      }
    }
    return std::ssize(queue) == num_items - 1;  // The outermost frame is nobody's item.
  }

  int FrameItem(int node) const { return num_nodes_ + HomeFrame(bound_, node); }

  bool YieldsSometimes(int node) const {
    return OpcodeOf(node) == Opcode::kEnter || OpcodeOf(node) == Opcode::kNextIteration;
  }

  // Whether the node joins a loop variable's first value and its later ones, and nothing else.
  bool IsLoopMerge(const Node& node) const {
    if (node.role != Role::kMerge || node.inputs.size() != 2 || !node.controls.empty())
      return false;
    const auto has = [&](Opcode opcode) {
      return std::ranges::any_of(node.inputs, [&](Endpoint input) {
        return OpcodeOf(input.node) == opcode && graph_.TypeOf(input) == node.info->outputs[0];
      });
    };
    return has(Opcode::kEnter) && has(Opcode::kNextIteration);
  }

  // A loop can be a block if all its nodes are cheap and its variables have the usual form.
  void FindWholeLoops() {
    std::vector<int> uses(num_nodes_);
    for (int index = 0; index < num_nodes_; ++index) {
      const Node& node = graph_[index];
      const bool is_loop_merge = IsLoopMerge(node);
      bool regular = IsCheap(index) || node.role == Role::kEnter || node.role == Role::kExit ||
                     node.role == Role::kNextIteration;
      ForEachSource(node, [&](int source) {
        if (YieldsSometimes(source) && (++uses[source] > 1 || !is_loop_merge)) regular = false;
      });
      for (const Endpoint input : node.inputs) {
        if (input.output == 1 && IsLoopMerge(graph_[input.node])) regular = false;
      }
      if (!regular) whole_[bound_.frames.input_frame[index]] = false;
    }
    for (int node = 0; node < num_nodes_; ++node) {
      if (YieldsSometimes(node) && uses[node] == 0) whole_[HomeFrame(bound_, node)] = false;
    }
    for (size_t frame = whole_.size() - 1; frame > 0; --frame) {  // Children follow their parents.
      if (!whole_[frame]) whole_[bound_.frames.frames[frame].parent] = false;
    }
  }

  void AppendLoop(int frame, Block& block) {
    for (const int item : order_[frame]) {
      if (item >= num_nodes_) {
        AppendLoop(item - num_nodes_, block);
      } else {
        block.push_back(item);
        units_[item] = block.front();
      }
    }
  }

  void GroupFrame(int frame) {
    for (const int item : order_[frame]) {
      if (item < num_nodes_) {
        units_[item] = JoinGroup(item);
      } else if (whole_[item - num_nodes_]) {
        AppendLoop(item - num_nodes_, blocks_.emplace_back());
      } else {
        GroupFrame(item - num_nodes_);
      }
    }
  }

  // Returns the node's unit.
  int JoinGroup(int index) {
    if (OpcodeOf(index) == Opcode::kArg) return kAtStart;
    if (!IsCheap(index)) return index;
    const Node& node = graph_[index];
    std::vector<int> needs;
    ForEachSource(node, [&](int source) {
      needs.push_back(OpcodeOf(source) == Opcode::kNextIteration ? source : units_[source]);
    });
    Deduplicate(needs);
    // A Merge does not wait for all its inputs, which goes unseen only if they come together.
    const bool together = needs.size() == 1 && (needs[0] == kAtStart || needs[0] >= num_nodes_);
    if (node.role == Role::kMerge && !together) return index;
    std::erase(needs, kAtStart);

    const int group = GroupThatWaitsFor(std::move(needs));
    groups_[group].nodes.push_back(index);
    return groups_[group].waits_for.empty() ? kAtStart : num_nodes_ + group;
  }

  int GroupThatWaitsFor(std::vector<int> needs) {
    if (!needs.empty() && needs.back() >= num_nodes_) {
      const int latest = needs.back() - num_nodes_;
      const auto awaited = [&](int unit) {
        return std::ranges::binary_search(groups_[latest].waits_for, unit);
      };
      if (std::all_of(needs.begin(), needs.end() - 1, awaited)) return latest;
    }
    const auto [it, is_new] = by_needs_.try_emplace(needs, groups_.size());
    if (is_new) groups_.push_back({std::move(needs)});
    return it->second;
  }

  const BoundGraph& bound_;
  const Graph& graph_;
  const std::vector<bool>& costly_;
  const int num_nodes_;
  std::vector<bool> whole_;              // For each frame: whether its loop can be a block.
  std::vector<std::vector<int>> order_;  // For each frame: its items.
  std::vector<int> units_;
  std::vector<Group> groups_;
  std::map<std::vector<int>, int> by_needs_;
  std::vector<Block> blocks_;
};

}  // namespace

std::vector<Block> FindBlocks(const BoundGraph& bound, const std::vector<bool>& costly) {
  return BlockFinder(bound, costly).Run();
}

}  // namespace headrace
