#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "kernels/core/op_table.h"
#include "server/exec/kernel_cache.h"
#include "server/graph/frames.h"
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
  kBlock,  // Not a node's: see Listing.
};

// How one node is carried out.
struct Operation {
  Opcode opcode = Opcode::kNoOp;
  Cost cost = Cost::kTrivial;
  int32_t operand = 0;  // Arg, Retval: the index. Send, Recv: the transfer.
  int32_t peer_task = 0;
  std::shared_ptr<const BoundKernel> kernel;  // For the first three opcodes.
};

// The name under which a node's outputs are reported to a client that watches them.
struct WatchTag {
  std::string node;
  int first_output = 0;
};

// One device's graph with its kernels. Every Program of that graph shares it. Immutable.
struct BoundGraph {
  // Builds every kernel. Throws, naming the node, if one is missing or rejects its attrs.
  BoundGraph(Graph nodes, std::string_view device_type, KernelCache& cache);

  int size() const { return graph.size(); }

  Graph graph;
  Frames frames;
  std::vector<Operation> operations;  // One for each node.
  absl::flat_hash_map<int, WatchTag> watched;
  int32_t num_args = 0;
  int32_t num_results = 0;
  bool may_wait = false;  // Some kernel is asynchronous or blocking.
  bool has_transfers = false;
};

}  // namespace headrace
