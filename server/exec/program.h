// A graph compiled for one device: flat arrays that any number of runs read at once.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "kernels/core/op_table.h"
#include "server/exec/kernel_cache.h"
#include "server/graph/graph.h"

namespace headrace {

enum class Opcode : uint8_t {
  kKernel,
  kAsyncKernel,
  kConst,
  kForward,
  kNoOp,
  kTrigger,
  kSwitch,
  kMerge,
  kEnter,
  kConstantEnter,
  kExit,
  kNextIteration,
  kArg,
  kRetval,
  kSend,
  kRecv,
};

// How far one node is from running, in one iteration.
struct Counter {
  // A Merge's `state` is the number of its inputs that may yet be live, until it is one of these.
  static constexpr int32_t kMergeDead = -1;
  static constexpr int32_t kMergeLive = -2;  // Minus the slot of the live input.

  int32_t pending;  // Edges still to arrive. All of a Merge's data inputs count as one.
  int32_t state;    // For other nodes: whether any edge was dead.
};

struct Edge {
  static constexpr int32_t kControl = -1;
  enum class Kind : uint8_t {
    kPlain,
    kMergeData,
    kMergeEntry,  // From an Enter. If this is dead, no other input will ever come.
    kMergeControl,
  };

  int32_t target;   // An instruction.
  int32_t counter;  // The target's.
  int32_t slot;     // Where the target reads this input.
  int32_t output;   // Of the source, or kControl.
  Kind kind;
  bool last_use;  // The value may be moved.
};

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
  // Enter: the frame. Exit: its place in FrameLayout::exits. Arg, Retval: the index. Send, Recv:
  // the transfer.
  int32_t operand = 0;
  int32_t peer_task = 0;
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
  // Builds every kernel. Throws, naming the node, if one is missing or rejects its attrs.
  Program(const Graph& graph, std::string_view device_type, KernelCache& cache);

  std::vector<Instruction> instructions;  // In the order of the graph's nodes.
  std::vector<Edge> edges;
  std::vector<FrameLayout> frames;
  std::vector<int32_t> sources;  // Instructions that wait for nothing.
  int32_t num_args = 0;
  int32_t num_results = 0;
  int32_t max_outputs = 0;
  bool may_wait = false;  // Some kernel is asynchronous or blocking.
  bool has_transfers = false;

  // What the instructions point into.
  std::vector<NodeInfoPtr> nodes;
  std::vector<std::shared_ptr<const BoundKernel>> kernels;
};

// The dtype of the tensors that an edge of this type carries.
inline DType CarriedType(EdgeType type) { return type.is_ref ? DType::kResource : type.dtype; }

}  // namespace headrace
