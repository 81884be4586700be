#pragma once

#include <memory>
#include <string>
#include <vector>

#include "kernels/core/attrs.h"
#include "kernels/core/signature.h"

namespace headrace {

struct OpDef;

// A node without its edges. Immutable once shared; graphs, plans and kernels all point at one copy.
struct NodeInfo {
  std::string name;
  std::string op_name;
  const OpDef* op = nullptr;  // Null if the op is not in the table.
  Attrs attrs;                // Checked, and with every default filled in.
  std::vector<EdgeType> inputs;
  std::vector<EdgeType> outputs;
  // For a node that came from a function: the node of the client's graph that called it.
  std::string origin;

  template <typename T>
  decltype(auto) attr(std::string_view attr_name) const {
    return attrs.Get<T>(attr_name);
  }
};

using NodeInfoPtr = std::shared_ptr<const NodeInfo>;

// Throws INVALID_ARGUMENT if the attrs do not suit the op.
NodeInfo MakeNodeInfo(const OpDef& op, std::string name, Attrs attrs);

// Ends the message with the tag from which clients find the failing op. There is only ever one.
absl::Status BlameNode(const absl::Status& status, const NodeInfo& node);

}  // namespace headrace
