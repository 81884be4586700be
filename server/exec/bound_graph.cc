#include "server/exec/bound_graph.h"

#include <algorithm>

#include "server/gpu/residency.h"
#include "server/graph/partition.h"
#include "server/graph/session_graph.h"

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

void BindKernel(Node& node, std::string_view device_type, KernelCache& cache,
                Operation& operation) {
  operation.kernel = cache.Get(node, device_type);
  operation.cost = node.info->op->cost;
  // Another plan may have brought the same constant first, and one copy is enough.
  if (operation.opcode == Opcode::kConst) node.info = operation.kernel->node;
  if (dynamic_cast<AsyncKernel*>(operation.kernel->kernel.get()) != nullptr) {
    operation.opcode = Opcode::kAsyncKernel;
  }
}

}  // namespace

BoundGraph::BoundGraph(Graph nodes, std::string_view device_type, KernelCache& cache)
    : graph(device_type == CpuDevice::kType ? std::move(nodes) : AssignMemory(std::move(nodes))),
      frames(FindFrames(graph)),
      operations(graph.size()) {
  for (int index = 0; index < graph.size(); ++index) {
    Node& node = graph[index];
    Operation& operation = operations[index];
    operation.opcode = OpcodeOf(node);
    node.device = nullptr;  // It belongs to the master's session, which this may outlive.
    const absl::Status status = Catch([&] {
      if (node.info->attrs.Has(kWatchNameAttr)) {
        watched[index] = {node.info->attr<std::string>(kWatchNameAttr),
                          SmallAttr(node, kWatchOutputAttr)};
      }
      if (operation.opcode == Opcode::kKernel || operation.opcode == Opcode::kConst) {
        BindKernel(node, device_type, cache, operation);
        may_wait |= operation.opcode == Opcode::kAsyncKernel || operation.cost == Cost::kBlocking;
      } else if (node.role == Role::kArg || node.role == Role::kRetval) {
        int32_t& count = node.role == Role::kArg ? num_args : num_results;
        operation.operand = SmallAttr(node, "index");
        count = std::max(count, operation.operand + 1);
      } else if (node.role == Role::kSend || node.role == Role::kRecv) {
        operation.operand = SmallAttr(node, kEdgeAttr);
        operation.peer_task = SmallAttr(node, kPeerTaskAttr);
        has_transfers = true;
      }
    });
    if (!status.ok()) Throw(BlameNode(status, *node.info));
  }
}

}  // namespace headrace
