#include "kernels/core/node_info.h"

#include <algorithm>

#include "absl/strings/cord.h"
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
  // A fused node may say which of the nodes that it has replaced is at fault.
  if (const std::optional<absl::Cord> part = status.GetPayload("headrace/part")) {
    const auto names = node.attrs.GetOr<std::vector<std::string>>("names", {});
    const auto origins = node.attrs.GetOr<std::vector<std::string>>("origins", {});
    if (const size_t i = std::stoul(std::string(*part));
        i < std::min(names.size(), origins.size())) {
      return BlameNode({status.code(), status.message()}, {.name = names[i], .origin = origins[i]});
    }
  }
  constexpr std::string_view kTag = "\n\t [[{{node ";
  constexpr std::string_view kEnd = "}}]]";
  constexpr int kMaxTrailLines = 20;  // Deep recursion would add two for each call.
  std::string_view text = status.message();
  std::string trail;
  if (const size_t tag = text.rfind(kTag); tag != std::string::npos && text.ends_with(kEnd)) {
    // The tag names a node of a called function, which the client's graph does not have.
    const size_t name = tag + kTag.size();
    trail = absl::StrCat("\n\t in the function's node '",
                         text.substr(name, text.size() - name - kEnd.size()), "'");
    text = text.substr(0, tag);
  }
  if (!node.origin.empty()) absl::StrAppend(&trail, "\n\t in the node '", node.name, "'");
  if (std::ranges::count(text, '\n') >= kMaxTrailLines) trail.clear();
  return {status.code(),
          absl::StrCat(text, trail, kTag, node.origin.empty() ? node.name : node.origin, kEnd)};
}

}  // namespace headrace
