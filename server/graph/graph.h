// The graph that every pass works on. Functions in this package throw Error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/core/node_info.h"
#include "server/graph/device_name.h"

namespace headrace {

class OpTable;

// The GraphDef version of TensorFlow 2.19, whose semantics Headrace follows.
inline constexpr int kGraphVersion = 2129;

struct Endpoint {
  int node = -1;
  int output = 0;
  bool operator==(const Endpoint&) const = default;
};

// What a node means to the passes and the executor. Ref and plain spellings share a role.
enum class Role : uint8_t {
  kCompute,
  kConst,
  kSwitch,
  kMerge,
  kEnter,
  kExit,
  kNextIteration,
  kLoopCond,
  kControlTrigger,
  kArg,
  kRetval,
  kSend,
  kRecv,
};
Role RoleOf(std::string_view op_name);

struct Node {
  explicit Node(NodeInfo node_info);

  const std::string& name() const { return info->name; }
  const std::string& op() const { return info->op_name; }
  // Whether running it does more than compute its outputs from its inputs.
  bool HasEffects() const;

  NodeInfoPtr info;
  Role role;
  std::vector<Endpoint> inputs;
  std::vector<int> controls;
  const DeviceInfo* device = nullptr;  // Null before placement, and in a function's own graph.
  // Its position in the session's graph, under which its state is kept. -1 if a pass made it.
  int64_t id = -1;
  bool is_root = false;  // Runs even if nothing consumes it.
};

// Nodes are in no particular order. The only cycles go from NextIteration to Merge.
struct Graph {
  int size() const { return static_cast<int>(nodes.size()); }
  Node& operator[](int index) { return nodes[index]; }
  const Node& operator[](int index) const { return nodes[index]; }
  EdgeType TypeOf(Endpoint endpoint) const {
    return nodes[endpoint.node].info->outputs[endpoint.output];
  }
  // The tensor behind an endpoint if it is a constant's, else null. That constant may have control
  // inputs, which a pass must hand on to whatever replaces it.
  const Tensor* ConstantAt(Endpoint endpoint) const;

  // Returns its position. References to other nodes become invalid.
  int Add(Node node);

  std::vector<Node> nodes;
};

// A node of a table op, with no edges yet.
Node MakeNode(const OpTable& ops, std::string_view op, std::string name, Attrs attrs = {});
// Freezes the value.
Node MakeConstant(const OpTable& ops, std::string name, Tensor value);

// The nodes from `first` on, each after its inputs but for loops' back edges. Throws
// INVALID_ARGUMENT on any other cycle.
std::vector<int> TopologicalOrder(const Graph& graph, int first = 0);

// Drops the nodes that no root depends on and renumbers the rest, keeping their order.
void RemoveUnusedNodes(Graph& graph);

// Throws NOT_FOUND if the node's op is not in the table. Graphs may hold such nodes; steps may not.
void RequireImplemented(const NodeInfo& node);

// Sorts the list and drops repeats.
void Deduplicate(std::vector<int>& nodes);

// Throws with the node's tag, by which clients find their op.
template <typename... Pieces>
[[noreturn]] void FailAt(const NodeInfo& node, Code code, const Pieces&... pieces) {
  Throw(BlameNode(absl::Status(code, absl::StrCat(pieces...)), node));
}

}  // namespace headrace
