#include "kernels/core/node_info.h"

#include "kernels/core/op_table.h"

namespace headrace {

NodeInfo MakeNodeInfo(const OpDef& op, std::string name, Attrs attrs) {
  CompleteAttrs(op.signature, attrs);
  NodeInfo node{.name = std::move(name), .op_name = op.signature.name, .op = &op};
  node.inputs = ExpandArgs(op.signature.inputs, attrs);
  node.outputs = ExpandArgs(op.signature.outputs, attrs);
  node.attrs = std::move(attrs);
  return node;
}

absl::Status BlameNode(const absl::Status& status, const NodeInfo& node) {
  constexpr std::string_view kTag = "\n\t [[{{node ";
  constexpr std::string_view kEnd = "}}]]";
  std::string message(status.message());
  if (const size_t tag = message.rfind(kTag); tag != std::string::npos && message.ends_with(kEnd)) {
    // The tag names a node of a called function, which the client's graph does not have.
    const size_t name = tag + kTag.size();
    message = absl::StrCat(message.substr(0, tag), "\n\t in the function's node '",
                           message.substr(name, message.size() - name - kEnd.size()), "'");
  }
  if (!node.origin.empty()) absl::StrAppend(&message, "\n\t in the node '", node.name, "'");
  absl::StrAppend(&message, kTag, node.origin.empty() ? node.name : node.origin, kEnd);
  return {status.code(), message};
}

}  // namespace headrace
