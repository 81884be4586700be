#include <iostream>

#include "absl/strings/str_join.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "kernels/builtin_ops.h"
#include "kernels/core/op_table.h"
#include "kernels/wire/attr_codec.h"
#include "protos/op_table.pb.h"
#include "server/cli/commands.h"

namespace headrace {
namespace {

std::string ArgNames(const std::vector<ArgDef>& args) {
  return absl::StrJoin(args, ", ", [](std::string* out, const ArgDef& arg) { *out += arg.name; });
}

// The same table always gives the same bytes, so that a stale copy can be told by comparison.
std::string SerializeInOrder(const pb::ExportedOps& list) {
  std::string bytes;
  {
    google::protobuf::io::StringOutputStream stream(&bytes);
    google::protobuf::io::CodedOutputStream out(&stream);
    out.SetSerializationDeterministic(true);
    list.SerializeToCodedStream(&out);
  }
  return bytes;
}

}  // namespace

int ListOps(bool as_proto) {
  OpTable ops;
  DefineBuiltinOps(ops);
  pb::ExportedOps list;
  for (const OpDef* op : ops.All()) {
    const Signature& signature = op->signature;
    if (as_proto) {
      pb::OpDef& def = *list.add_op();
      EncodeSignature(signature, def);
      def.set_is_stateful(op->stateful);
      if (op->shape_rule.name != kByKernel.name) {
        (*list.mutable_shape_rules())[signature.name] = op->shape_rule.name;
      }
    } else if (!signature.name.starts_with('_')) {
      std::cout << signature.name << "(" << ArgNames(signature.inputs) << ") -> ("
                << ArgNames(signature.outputs) << ")\n";
    }
  }
  std::cout << SerializeInOrder(list);
  return std::cout.flush() ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace headrace
