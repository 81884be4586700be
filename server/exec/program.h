// A graph laid out for dataflow: flat arrays that any number of runs read at once.
#pragma once

#include <cstdint>
#include <vector>

#include "server/exec/listing.h"

namespace headrace {

// How far one instruction is from running, in one iteration.
struct Counter {
  // A Merge's `state` is the number of its inputs that may yet be live, until it is one of these.
  static constexpr int32_t kMergeDead = -1;
  static constexpr int32_t kMergeLive = -2;  // Minus the slot of the live input.

  int32_t pending;  // Edges still to arrive. All of a Merge's data inputs count as one.
  int32_t state;    // For others: whether any edge was dead.
};

// A control edge has neither an output nor a slot. At a block's border it has one of them: it is as
// dead as that output, or leaves some valid tensor in that slot if it is live.
struct Edge {
  static constexpr int32_t kNone = -1;
  enum class Kind : uint8_t {
    kPlain,
    kMergeData,
    kMergeEntry,  // From an Enter. If this is dead, no other input will ever come.
    kMergeControl,
  };

  int32_t target;   // An instruction.
  int32_t counter;  // The target's.
  int32_t slot;     // Where the target reads this input.
  int32_t output;   // Of the source.
  Kind kind;
  bool last_use;  // The value may be moved.
};

// A node or a block.
struct Instruction {
  Opcode opcode;
  Cost cost = Cost::kTrivial;
  bool reads_refs = false;  // Some input slot is marked in FrameLayout::reads_ref.
  int32_t counter = 0;      // This and the slots are positions in the frame of the node's inputs.
  int32_t first_slot = 0;
  int32_t num_inputs = 0;
  int32_t num_outputs = 0;
  int32_t first_edge = 0;
  int32_t end_edge = 0;
  // Enter: the frame. Exit: its place in FrameLayout::exits. Block: its listing. Otherwise as in
  // Operation.
  int32_t operand = 0;
  int32_t peer_task = 0;
  int32_t node_index = 0;  // This and `node` are those of a block's first node.
  const NodeInfo* node = nullptr;
  Kernel* kernel = nullptr;
  const Tensor* constant = nullptr;
};

struct FrameLayout {
  int64_t parallel_iterations = 1;
  int32_t num_enters = 0;
  std::vector<Counter> counters;  // As they are when an iteration begins.
  std::vector<bool> reads_ref;  // For each input slot: a ref arrives, and the node wants its value.
  std::vector<int32_t> exits;   // Instructions.
};

struct Program {
  // It points into `bound`.
  Program(const BoundGraph& bound, const std::vector<Block>& blocks);

  std::vector<Instruction> instructions;
  std::vector<Edge> edges;
  std::vector<FrameLayout> frames;
  std::vector<Listing> listings;
  std::vector<int32_t> sources;  // Instructions that wait for nothing.
  int32_t max_outputs = 0;
};

}  // namespace headrace
