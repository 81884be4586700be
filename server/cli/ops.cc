#include <iostream>

#include "absl/strings/str_join.h"
#include "kernels/builtin_ops.h"
#include "kernels/core/op_table.h"
#include "kernels/wire/attr_codec.h"
#include "protos/graph.pb.h"
#include "server/cli/commands.h"

namespace headrace {
namespace {

std::string ArgNames(const std::vector<ArgDef>& args) {
  return absl::StrJoin(args, ", ", [](std::string* out, const ArgDef& arg) { *out += arg.name; });
}

}  // namespace

int ListOps(bool as_proto) {
  OpTable ops;
  DefineBuiltinOps(ops);
  pb::OpList list;
  for (const OpDef* op : ops.All()) {
    const Signature& signature = op->signature;
    if (as_proto) {
      pb::OpDef& def = *list.add_op();
      EncodeSignature(signature, def);
      def.set_is_stateful(op->stateful);
    } else if (!signature.name.starts_with('_')) {
      std::cout << signature.name << "(" << ArgNames(signature.inputs) << ") -> ("
                << ArgNames(signature.outputs) << ")\n";
    }
  }
  return list.SerializeToOstream(&std::cout) && std::cout.flush() ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace headrace
