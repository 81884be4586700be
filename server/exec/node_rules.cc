#include "server/exec/node_rules.h"

namespace headrace {

std::string PublicName(const NodeInfo& node) { return node.attrs.GetOr("_name", node.name); }

void FailOutputType(const NodeInfo& node, size_t output, DType given) {
  const DType wanted = node.outputs[output].dtype;
  if (node.op_name == "_Arg" || node.attrs.Has("_name")) {
    // INTERNAL is what TensorFlow's server gives for a feed of the wrong type.
    Fail(Code::kInternal, "'", PublicName(node), "' must be ", wanted, " but was given ", given);
  }
  Fail(Code::kInvalidArgument, "Output ", output, " must be ", wanted, " but is ", given);
}

void FailDeadFetch(std::string_view name) {
  Fail(Code::kInternal, "'", name, "' has no value, because it is in a branch that was not taken");
}

}  // namespace headrace
