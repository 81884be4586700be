#include "server/graph/function_graph.h"

#include <algorithm>

#include "kernels/core/op_table.h"
#include "server/graph/importer.h"
#include "server/graph/lowering.h"

namespace headrace {
namespace {

Instance ApplyOp(Importer& importer, const Site& site, const OpDef& op, const Attrs& attrs,
                 const std::vector<Endpoint>& arguments) {
  const NodeInfo info = MakeNodeInfo(op, site.name, attrs);
  if (IsExpanded(info.op_name)) return Expand(importer, site, info, arguments, {});
  Require(RoleOf(info.op_name) == Role::kCompute || RoleOf(info.op_name) == Role::kConst, "The op ",
          info.op_name, " cannot be called as a function");
  const int node = importer.builder().Emit(site, info.op_name, arguments, {}, attrs);
  Instance instance{.effects = {node}};
  for (int i = 0; i < std::ssize(info.outputs); ++i) instance.outputs.push_back({node, i});
  return instance;
}

}  // namespace

FunctionGraph BuildFunctionGraph(const OpTable& ops, const Library& library,
                                 const FuncRef& callee) {
  const LibraryFunction* function = library.Find(callee.name);
  const OpDef* op = ops.Find(callee.name);
  if (function == nullptr && op == nullptr) {
    Fail(Code::kNotFound, "The function '", callee.name, "' is not defined");
  }
  const Signature& signature = function != nullptr ? function->signature : op->signature;
  Attrs attrs = callee.attrs;
  CompleteAttrs(signature, attrs);

  FunctionGraph result;
  GraphBuilder builder(ops, result.graph);
  Importer importer(library, builder);
  const Site site{.name = callee.name, .device = builder.Device("", nullptr)};
  Arguments arguments;
  for (const EdgeType type : ExpandArgs(signature.inputs, attrs)) {
    Require(!type.is_ref, "The function '", callee.name, "' takes a ref, which cannot be passed");
    const int index = static_cast<int>(arguments.values.size());
    const std::string name = absl::StrCat("argument ", index, " of ", callee.name);
    arguments.values.push_back(
        {builder.Emit(site.Inner(absl::StrCat("arg_", index)), "_Arg", {}, {},
                      {{"T", type.dtype}, {"index", index}, {"_name", name}})});
    arguments.guarded.push_back(true);
    result.arg_types.push_back(type.dtype);
  }
  const Instance instance =
      function != nullptr
          ? importer.Instantiate(site, *function, attrs, arguments, Effects::kAllStateful)
          : ApplyOp(importer, site, *op, attrs, arguments.values);

  for (const int node : instance.effects) result.graph[node].is_root = true;
  for (const Endpoint output : instance.outputs) {
    const int index = static_cast<int>(result.result_types.size());
    const std::string name = absl::StrCat("result ", index, " of ", callee.name);
    const int node = builder.Emit(site.Inner(absl::StrCat("result_", index)), "_Retval", {output},
                                  {}, {{"index", index}, {"_name", name}});
    result.graph[node].is_root = true;
    result.result_types.push_back(result.graph.TypeOf(output).dtype);
  }
  RemoveUnusedNodes(result.graph);
  for (const Node& node : result.graph.nodes) {
    RequireImplemented(*node.info);
    result.stateful |= node.role == Role::kCompute && node.HasEffects();
  }
  return result;
}

}  // namespace headrace
