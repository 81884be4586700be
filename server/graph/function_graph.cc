#include "server/graph/function_graph.h"

#include <algorithm>

#include "kernels/core/op_table.h"
#include "server/graph/gradient.h"
#include "server/graph/importer.h"
#include "server/graph/lowering.h"

namespace headrace {
namespace {

const Signature& SignatureOf(const OpTable& ops, const Library& library, const std::string& name) {
  if (const LibraryFunction* function = library.Find(name)) return function->signature;
  if (const OpDef* op = ops.Find(name)) return op->signature;
  Fail(Code::kNotFound, "The function '", name, "' is not defined, and Headrace has no such op");
}

Instance Apply(Importer& importer, const Site& site, FuncRef callee,
               const std::vector<Endpoint>& arguments);

// SymbolicGradient's arguments are those of `f`, followed by the gradient of each of its results.
Instance Differentiate(Importer& importer, const Site& site, const NodeInfo& node,
                       const std::vector<Endpoint>& arguments) {
  const FuncRef& f = node.attr<FuncRef>("f");
  const std::string_view declared = importer.library().GradientOf(f.name);
  if (!declared.empty()) {
    Require(importer.library().Find(declared) != nullptr, "The gradient function '", declared,
            "' is not defined");
    return Apply(importer, site, {std::string(declared), f.attrs}, arguments);
  }
  Require(node.outputs.size() <= arguments.size(), "SymbolicGradient has more outputs than inputs");
  const std::vector<Endpoint> xs(arguments.begin(), arguments.begin() + std::ssize(node.outputs));
  const std::vector<Endpoint> dys(arguments.begin() + std::ssize(xs), arguments.end());
  importer.KeepCalls();  // The functions that it calls may declare gradients of their own.
  const std::vector<Endpoint> ys = Apply(importer, site, f, xs).outputs;
  return {AddGradients(importer.builder(), site.Inner("gradient"), xs, ys, dys)};
}

// Adds the body of a function, or the nodes of an op.
Instance Apply(Importer& importer, const Site& site, FuncRef callee,
               const std::vector<Endpoint>& arguments) {
  GraphBuilder& builder = importer.builder();
  const Signature& signature = SignatureOf(builder.ops(), importer.library(), callee.name);
  CompleteAttrs(signature, callee.attrs);
  Require(std::ranges::equal(ExpandArgs(signature.inputs, callee.attrs), arguments, {}, {},
                             [&](Endpoint argument) { return builder.graph().TypeOf(argument); }),
          "The arguments do not fit the function '", callee.name, "'");
  if (const LibraryFunction* function = importer.library().Find(callee.name)) {
    return importer.Instantiate(site, *function, callee.attrs,
                                {arguments, std::vector<bool>(arguments.size(), true)},
                                Effects::kAllStateful);
  }
  const NodeInfo info = MakeNodeInfo(builder.ops().Get(callee.name), site.name, callee.attrs);
  if (IsExpanded(info.op_name)) return Expand(importer, site, info, arguments, {});
  if (info.op_name == "SymbolicGradient") return Differentiate(importer, site, info, arguments);
  Require(RoleOf(info.op_name) == Role::kCompute || RoleOf(info.op_name) == Role::kConst, "The op ",
          info.op_name, " cannot be called as a function");
  const int node = builder.Emit(site, info.op_name, arguments, {}, callee.attrs);
  Instance instance{.effects = {node}};
  for (int i = 0; i < std::ssize(info.outputs); ++i) instance.outputs.push_back({node, i});
  return instance;
}

// A result stays on the device that was asked to compute it, whatever Identities follow.
void PlaceResult(Graph& graph, const PlacementRequests& requests, int retval) {
  const auto is_free = [&](int node) { return *requests.devices[node] == DeviceName(); };
  std::vector<int> path = {retval};
  int source = graph[retval].inputs[0].node;
  for (; graph[source].op() == "Identity" && is_free(source);
       source = graph[source].inputs[0].node) {
    path.push_back(source);
  }
  if (is_free(source)) return;
  for (const int node : path) graph[node].device = graph[source].device;
}

void Finish(FunctionGraph& function) {
  RemoveUnusedNodes(function.graph);
  for (const Node& node : function.graph.nodes) {
    RequireImplemented(*node.info);
    function.stateful |= node.role == Role::kCompute && node.HasEffects();
  }
}

}  // namespace

FunctionGraph BuildFunctionGraph(const OpTable& ops, const Library& library, const FuncRef& callee,
                                 const FunctionPlacement* placement) {
  const Signature& signature = SignatureOf(ops, library, callee.name);
  Attrs attrs = callee.attrs;
  CompleteAttrs(signature, attrs);

  FunctionGraph result;
  GraphBuilder builder(ops, result.graph);
  Importer importer(library, builder);
  const Site site{.name = callee.name, .device = builder.Device("", nullptr)};
  std::vector<Endpoint> arguments;
  const std::vector<EdgeType> arg_types = ExpandArgs(signature.inputs, attrs);
  if (placement != nullptr) {
    Require(placement->args.size() == arg_types.size(), "'", callee.name, "' takes ",
            arg_types.size(), " inputs but is given ", placement->args.size());
    if (placement->has_transfers) importer.Admit({Role::kSend, Role::kRecv});
  }
  for (const EdgeType type : arg_types) {
    const int index = static_cast<int>(arguments.size());
    const std::string name = absl::StrCat("argument ", index, " of ", callee.name);
    Site arg = site.Inner(absl::StrCat("arg_", index));
    if (placement != nullptr) arg.device = builder.Device(placement->args[index], nullptr);
    arguments.push_back({builder.Emit(arg, "_Arg", {}, {},
                                      {{"T", type.dtype}, {"index", index}, {"_name", name}})});
    result.arg_types.push_back(type.dtype);
  }
  const Instance instance = Apply(importer, site, callee, arguments);

  for (const int node : instance.effects) result.graph[node].is_root = true;
  for (const Endpoint output : instance.outputs) {
    const int index = static_cast<int>(result.result_types.size());
    const std::string name = absl::StrCat("result ", index, " of ", callee.name);
    const int node = builder.Emit(site.Inner(absl::StrCat("result_", index)), "_Retval", {output},
                                  {}, {{"index", index}, {"_name", name}});
    result.graph[node].is_root = true;
    result.result_types.push_back(result.graph.TypeOf(output).dtype);
  }
  if (placement != nullptr) {
    Place(result.graph, builder.requests(), placement->catalog,
          {.soft = placement->soft, .preferred = placement->device});
    for (int i = result.graph.size() - static_cast<int>(instance.outputs.size());
         i < result.graph.size(); ++i) {
      PlaceResult(result.graph, builder.requests(), i);
    }
  }
  Finish(result);
  return result;
}

FunctionGraph BuildFunctionGraph(const OpTable& ops, const Library& library,
                                 const pb::GraphDef& graph_def) {
  FunctionGraph result;
  GraphBuilder builder(ops, result.graph);
  Importer importer(library, builder);
  importer.Admit({Role::kRetval});
  SymbolTable symbols;
  importer.Import(graph_def, symbols);
  for (Node& node : result.graph.nodes) {
    if (node.role != Role::kRetval) continue;
    NodeInfo info = *node.info;
    info.attrs.Set("index", std::ssize(result.result_types));
    info.attrs.Set("_name", info.name);
    result.result_types.push_back(info.attr<DType>("T"));
    node.info = std::make_shared<const NodeInfo>(std::move(info));
    node.is_root = true;
  }
  Finish(result);
  return result;
}

}  // namespace headrace
