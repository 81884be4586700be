#include "server/graph/importer.h"

#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "kernels/core/op_table.h"
#include "kernels/wire/attr_codec.h"
#include "protos/graph.pb.h"
#include "server/graph/lowering.h"
#include "server/graph/stock_rewrites.h"

namespace headrace {
namespace {

// Past these, calls stay calls. Inlining can grow a graph exponentially.
constexpr size_t kMaxInlineDepth = 48;
constexpr int kMaxInlinedNodes = 1'000'000;

bool IsNodeName(std::string_view name) {
  const auto inner = [](char c) {
    return absl::ascii_isalnum(c) || std::string_view("_.-/>").find(c) != std::string_view::npos;
  };
  return !name.empty() && name.find_first_of("-/>") != 0 && std::ranges::all_of(name, inner);
}

bool IsReserved(Role role) {
  return role == Role::kArg || role == Role::kRetval || role == Role::kSend || role == Role::kRecv;
}

bool SameDTypes(const std::vector<EdgeType>& a, const std::vector<EdgeType>& b) {
  return std::ranges::equal(a, b, {}, &EdgeType::dtype, &EdgeType::dtype);
}

std::vector<DType> DTypes(const std::vector<EdgeType>& types) {
  std::vector<DType> dtypes;
  dtypes.reserve(types.size());
  for (const EdgeType type : types) dtypes.push_back(type.dtype);
  return dtypes;
}

}  // namespace

// The names that a list of NodeDefs can see.
struct Importer::Scope {
  SymbolTable& symbols;
  // The rest is for a function's body.
  const Site* call = nullptr;
  const Arguments* arguments = nullptr;
  absl::flat_hash_map<std::string_view, ArgRange> argument_ranges;
  Attrs attrs;
};

struct Importer::Inputs {
  std::vector<Endpoint> data;
  std::vector<int> controls;
  int num_unguarded = 0;
};

Endpoint Symbol::Output(int64_t index) const {
  // How many outputs an unknown op has is unknown too.
  const int64_t count = signature == nullptr ? INT32_MAX : std::ssize(info->outputs);
  Require(0 <= index && index < count, "The node '", info->name, "' has no output ", index);
  if (expanded) return {node + 1 + static_cast<int>(index), 0};
  return {node, static_cast<int>(index)};
}

std::pair<std::string_view, int64_t> SplitTensorName(std::string_view name) {
  const size_t colon = name.rfind(':');
  int64_t index = 0;
  if (colon == std::string_view::npos || !absl::SimpleAtoi(name.substr(colon + 1), &index)) {
    return {name, 0};
  }
  return {name.substr(0, colon), index};
}

void Importer::Import(const pb::GraphDef& graph_def, SymbolTable& symbols) {
  Scope scope{.symbols = symbols};
  AddNodes(graph_def.node(), scope);
}

// Two rounds, because a node may come before its inputs.
template <typename NodeDefs>
void Importer::AddNodes(const NodeDefs& defs, Scope& scope) {
  const auto for_each = [&](absl::FunctionRef<void(const pb::NodeDef&)> step) {
    for (const pb::NodeDef& def : defs) {
      const absl::Status status = Catch([&] { step(def); });
      if (status.ok()) continue;
      FailAt({.name = def.name()}, status.code(), "In the node '", def.name(), "' (", def.op(),
             "): ", status.message());
    }
  };
  for_each([&](const pb::NodeDef& def) {
    Require(scope.call != nullptr || IsNodeName(def.name()), "Its name has invalid characters");
    Require(!scope.symbols.contains(def.name()), "Its name is not unique");
    scope.symbols.emplace(def.name(), Declare(def, scope));
  });
  for_each([&](const pb::NodeDef& def) { Connect(def, scope); });
  for_each([&](const pb::NodeDef& def) {
    if (def.op() == "DatasetFromGraph")
      SkipDatasetRoundTrip(builder_, scope.symbols.at(def.name()).node);
  });
}

Site Importer::SiteOf(const pb::NodeDef& def, const Scope& scope) {
  Site site = scope.call != nullptr ? scope.call->Inner(def.name()) : Site{.name = def.name()};
  site.device = builder_.Device(def.device(), site.device);
  return site;
}

Symbol Importer::Declare(const pb::NodeDef& def, const Scope& scope) {
  const std::string op = PlainOpName(builder_.ops(), def.op());
  Require(!IsReserved(RoleOf(op)) || std::ranges::count(admitted_, RoleOf(op)) > 0,
          "Only the server itself may use this op");
  const Site site = SiteOf(def, scope);
  const LibraryFunction* function = library_.Find(op);
  NodeInfo info{.name = site.name, .op_name = op, .attrs = DecodeAttrs(def, scope.attrs)};
  Symbol symbol;
  if (function != nullptr) {
    symbol.signature = &function->signature;
  } else {
    info.op = IsFusion(op) ? &FusionOp(op) : builder_.ops().Find(op);
    if (info.op != nullptr) symbol.signature = &info.op->signature;
  }
  if (symbol.signature != nullptr) {
    CompleteAttrs(*symbol.signature, info.attrs);
    info.inputs = ExpandArgs(symbol.signature->inputs, info.attrs);
    info.outputs = ExpandArgs(symbol.signature->outputs, info.attrs);
  }
  symbol.expanded = function != nullptr || (info.op != nullptr && IsExpanded(op));
  if (!symbol.expanded) {
    symbol.node = builder_.Add(site, std::move(info));
    symbol.info = builder_.graph()[symbol.node].info;
    return symbol;
  }
  symbol.node = builder_.Emit(site, "NoOp", {});
  for (size_t i = 0; i < info.outputs.size(); ++i) {
    builder_.Emit(site.Inner(absl::StrCat("output_", i)), "Identity", {}, {},
                  {{"T", info.outputs[i].dtype}});
  }
  symbol.info = std::make_shared<const NodeInfo>(std::move(info));
  return symbol;
}

// In a graph a name is "node" or "node:1". In a function it is "arg", "node:output" or either with
// an index; without one it means the whole list.
void Importer::Resolve(std::string_view name, const Scope& scope, Inputs& inputs) const {
  const auto find = [&](std::string_view node) -> const Symbol& {
    const auto it = scope.symbols.find(node);
    Require(it != scope.symbols.end(), "Its input '", name, "' does not exist");
    return it->second;
  };
  if (name.starts_with('^')) {
    if (scope.argument_ranges.contains(name.substr(1))) {
      ++inputs.num_unguarded;
    } else {
      inputs.controls.push_back(find(name.substr(1)).node);
    }
    return;
  }
  const auto [list, index] = SplitTensorName(name);
  if (scope.call == nullptr) return inputs.data.push_back(find(list).Output(index));

  const auto narrow = [&](ArgRange range) {
    if (list.size() == name.size()) return range;
    Require(0 <= index && index < range.size, "Its input '", name, "' is out of range");
    return ArgRange{range.begin + static_cast<int>(index), 1};
  };
  if (const auto it = scope.argument_ranges.find(list); it != scope.argument_ranges.end()) {
    const ArgRange range = narrow(it->second);
    for (int i = range.begin; i < range.begin + range.size; ++i) {
      inputs.data.push_back(scope.arguments->values[i]);
      inputs.num_unguarded += !scope.arguments->guarded[i];
    }
    return;
  }
  const size_t colon = list.rfind(':');
  const Symbol& source = find(list.substr(0, colon));
  if (source.signature == nullptr || colon == std::string_view::npos) {
    return inputs.data.push_back(source.Output(index));
  }
  const ArgRange range =
      narrow(FindArg(source.signature->outputs, source.info->attrs, list.substr(colon + 1)));
  for (int i = 0; i < range.size; ++i) inputs.data.push_back(source.Output(range.begin + i));
}

void Importer::CheckInputs(const NodeInfo& node, std::vector<Endpoint>& inputs, const Site& site) {
  const Graph& graph = builder_.graph();
  Require(inputs.size() == node.inputs.size(), "It has ", inputs.size(), " inputs but needs ",
          node.inputs.size());
  for (size_t i = 0; i < inputs.size(); ++i) {
    const EdgeType wanted = node.inputs[i];
    if (graph[inputs[i].node].info->op == nullptr) {
      // This gives the unknown op's output a type. No step will get past that op anyway.
      inputs[i] = {builder_.Emit(site.Inner(absl::StrCat("input_", i)),
                                 wanted.is_ref ? "RefIdentity" : "Identity", {inputs[i]}, {},
                                 {{"T", wanted.dtype}})};
    }
    const EdgeType given = graph.TypeOf(inputs[i]);
    Require(given.dtype == wanted.dtype && (given.is_ref || !wanted.is_ref), "Its input ", i,
            " must be ", wanted.dtype, wanted.is_ref ? "_ref" : "", " but '",
            graph[inputs[i].node].name(), "' gives ", given.dtype);
  }
}

void Importer::Connect(const pb::NodeDef& def, const Scope& scope) {
  const Symbol& symbol = scope.symbols.at(def.name());
  Inputs inputs;
  bool after_control = false;
  for (const std::string& name : def.input()) {
    Require(name.starts_with('^') || !after_control, "Its input '", name,
            "' comes after a control input");
    after_control = name.starts_with('^');
    Resolve(name, scope, inputs);
  }
  const Site site = SiteOf(def, scope);
  if (symbol.signature != nullptr) CheckInputs(*symbol.info, inputs.data, site);

  Graph& graph = builder_.graph();
  if (scope.arguments != nullptr && scope.arguments->pivot >= 0) {
    const bool unguarded = inputs.num_unguarded >= inputs.data.size() && inputs.controls.empty();
    if (unguarded || symbol.expanded || graph[symbol.node].HasEffects()) {
      inputs.controls.push_back(scope.arguments->pivot);
    }
  }
  Deduplicate(inputs.controls);
  Colocate(symbol, scope);
  if (!symbol.expanded) {
    graph[symbol.node].inputs = std::move(inputs.data);
    graph[symbol.node].controls = std::move(inputs.controls);
    return;
  }
  const Instance instance = Expand(*this, site, *symbol.info, inputs.data, inputs.controls);
  graph[symbol.node].controls = instance.effects;
  for (int i = 0; i < std::ssize(instance.outputs); ++i) {
    graph[symbol.Output(i).node].inputs = {instance.outputs[i]};
    graph[symbol.node].controls.push_back(symbol.Output(i).node);
  }
}

void Importer::Colocate(const Symbol& symbol, const Scope& scope) {
  if (!symbol.info->attrs.Has("_class")) return;
  for (const std::string& group : symbol.info->attr<std::vector<std::string>>("_class")) {
    const auto other = scope.symbols.find(absl::StripPrefix(group, "loc:@"));
    if (other == scope.symbols.end()) continue;  // Freezing a graph leaves such names behind.
    builder_.requests().colocations.emplace_back(symbol.node, other->second.node);
  }
}

Instance Importer::Instantiate(const Site& site, const LibraryFunction& function, Attrs attrs,
                               const Arguments& arguments, Effects effects) {
  call_stack_.push_back(&function);
  const absl::Cleanup leave = [&] { call_stack_.pop_back(); };
  const Signature& signature = function.signature;
  CompleteAttrs(signature, attrs);
  SymbolTable symbols;
  Scope scope{
      .symbols = symbols, .call = &site, .arguments = &arguments, .attrs = std::move(attrs)};
  int position = 0;
  for (const ArgDef& arg : signature.inputs) {
    const int size = FindArg({arg}, scope.attrs, arg.name).size;
    scope.argument_ranges[arg.name] = {position, size};
    position += size;
  }
  AddNodes(function.def->node_def(), scope);

  Inputs results;
  for (const ArgDef& output : signature.outputs) {
    const auto ret = function.def->ret().find(output.name);
    Require(ret != function.def->ret().end() && !ret->second.starts_with('^'), "The function '",
            signature.name, "' does not say what its output '", output.name, "' is");
    const size_t begin = results.data.size();
    results.num_unguarded = 0;
    Resolve(ret->second, scope, results);
    if (results.num_unguarded == 0 || arguments.pivot < 0) continue;
    for (Endpoint& value : std::span(results.data).subspan(begin)) {
      value = {builder_.Emit(site.Inner(output.name), "Identity", {value}, {arguments.pivot})};
    }
  }
  CheckInputs({.inputs = ExpandArgs(signature.outputs, scope.attrs)}, results.data, site);
  for (const auto& [name, node] : function.def->control_ret()) Resolve("^" + node, scope, results);
  for (const auto& [name, symbol] : symbols) {
    const LibraryFunction* callee = library_.Find(symbol.info->op_name);
    const bool stateful = callee != nullptr
                              ? callee->stateful
                              : symbol.info->op != nullptr && symbol.info->op->stateful;
    if (stateful && effects == Effects::kAllStateful) results.controls.push_back(symbol.node);
  }
  Deduplicate(results.controls);
  return {std::move(results.data), std::move(results.controls)};
}

// A call that does not fit its function is left to fail when it runs, if it ever does.
bool Importer::CanInline(const LibraryFunction& function, Attrs attrs, const Arguments& arguments,
                         const std::vector<EdgeType>& result_types) {
  if (keep_calls_ || !function.inlinable || call_stack_.size() >= kMaxInlineDepth ||
      std::ranges::find(call_stack_, &function) != call_stack_.end() ||
      (!call_stack_.empty() && builder_.requests().devices.size() > kMaxInlinedNodes)) {
    return false;
  }
  std::vector<EdgeType> given;
  given.reserve(arguments.values.size());
  for (const Endpoint value : arguments.values) given.push_back(builder_.graph().TypeOf(value));
  bool fits = false;
  Catch([&] {
    CompleteAttrs(function.signature, attrs);
    fits = SameDTypes(ExpandArgs(function.signature.inputs, attrs), given) &&
           SameDTypes(ExpandArgs(function.signature.outputs, attrs), result_types);
  }).IgnoreError();
  return fits;
}

Instance Importer::Invoke(const Site& site, const FuncRef& callee, const Arguments& arguments,
                          const std::vector<EdgeType>& result_types, Effects effects) {
  const LibraryFunction* function = library_.Find(callee.name);
  if (function != nullptr && !callee.attrs.GetOr("_noinline", false) &&
      CanInline(*function, callee.attrs, arguments, result_types)) {
    return Instantiate(site, *function, callee.attrs, arguments, effects);
  }
  std::vector<DType> argument_types;
  argument_types.reserve(arguments.values.size());
  for (const Endpoint value : arguments.values) {
    argument_types.push_back(builder_.graph().TypeOf(value).dtype);
  }
  const int call = builder_.Emit(
      site.Inner("call"), "StatefulPartitionedCall", arguments.values, {arguments.pivot},
      {{"Tin", argument_types}, {"Tout", DTypes(result_types)}, {"f", callee}});
  Instance instance;
  for (int i = 0; i < std::ssize(result_types); ++i) instance.outputs.push_back({call, i});
  if (function == nullptr || function->stateful || result_types.empty()) instance.effects = {call};
  return instance;
}

}  // namespace headrace
