// Scope::AddNode: infers attrs from the inputs, checks the node, and adds it with its constants.
#include <algorithm>
#include <optional>

#include "client/cpp/graph_codec.h"
#include "client/cpp/graph_state.h"
#include "client/cpp/guard.h"
#include "client/cpp/suggest.h"
#include "client/cpp/tensors.h"

namespace headrace::client {
namespace {

// One input tensor of the new node.
struct Operand {
  const ArgDef* arg;
  size_t position;   // Within the argument.
  std::string name;  // Empty for a value, which has no node yet.
  StaticValue value;
  bool adapts = false;  // Its dtype is not settled.
};

const OpEntry& FindOp(const GraphState& graph, std::string_view op) {
  const auto lock = graph.Lock();
  const OpEntry* entry = graph.TryFindOp(op);
  if (entry != nullptr && (!op.starts_with('_') || graph.functions.contains(op))) return *entry;
  std::vector<std::string_view> names;
  for (const auto& [name, unused] : ExportedOps()) {
    if (!name.starts_with('_')) names.push_back(name);
  }
  Fail(Code::kNotFound, "There is no op '", op, "'", DidYouMean(op, names));
}

const AttrDef* FindAttrDef(const Signature& signature, std::string_view name) {
  const auto it = std::ranges::find(signature.attrs, name, &AttrDef::name);
  return it == signature.attrs.end() ? nullptr : &*it;
}

void CheckAttrNames(const Signature& signature, const Attrs& attrs) {
  for (const auto& [name, unused] : attrs.entries()) {
    if (name.starts_with('_') || FindAttrDef(signature, name) != nullptr) continue;
    std::vector<std::string_view> names;
    names.reserve(signature.attrs.size());
    for (const AttrDef& def : signature.attrs) names.push_back(def.name);
    Fail(Code::kInvalidArgument, "It has no attr '", name, "'", DidYouMean(name, names));
  }
}

StaticValue ConstantValue(const Tensor& tensor) {
  return {.type = EdgeType{tensor.dtype()}, .shape = tensor.shape(), .constant = tensor};
}

Operand MakeOperand(const GraphState& graph, const ArgDef& arg, size_t position,
                    const Input& input) {
  if (const Tensor& value = Internals::Value(input); value.valid()) {
    return {&arg, position, "", ConstantValue(value), Internals::Adapts(input)};
  }
  const auto [node, index] = Internals::Resolve(Internals::OutputOf(input), graph);
  return {&arg, position, index == 0 ? node.name() : absl::StrCat(node.name(), ":", index),
          Internals::Data(node).output(index)};
}

// Also sets the attrs that count tensors.
std::vector<Operand> Flatten(const GraphState& graph, const Signature& signature,
                             const std::vector<Argument>& arguments, Attrs& attrs) {
  if (arguments.size() != signature.inputs.size()) {
    std::string names;
    for (const ArgDef& arg : signature.inputs) {
      absl::StrAppend(&names, names.empty() ? "" : ", ", arg.name);
    }
    Fail(Code::kInvalidArgument, "It takes the arguments (", names, ") but was given ",
         arguments.size());
  }
  std::vector<Operand> operands;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const ArgDef& arg = signature.inputs[i];
    const std::vector<Input>& inputs = arguments[i].inputs();
    if (!arg.number_attr.empty() && !attrs.Has(arg.number_attr)) {
      attrs.Set(arg.number_attr, int64_t{std::ssize(inputs)});
    }
    int64_t size = arg.number_attr.empty() ? 1 : attrs.Get<int64_t>(arg.number_attr);
    if (!arg.type_list_attr.empty()) size = std::ssize(inputs);
    Require(size == std::ssize(inputs), "The argument '", arg.name, "' has ", inputs.size(),
            " tensors but needs ", size);
    for (size_t j = 0; j < inputs.size(); ++j) {
      operands.push_back(MakeOperand(graph, arg, j, inputs[j]));
    }
  }
  return operands;
}

// The dtype that the signature and the attrs so far demand of the operand.
std::optional<DType> DemandedType(const Operand& operand, const Attrs& attrs) {
  const ArgDef& arg = *operand.arg;
  if (arg.dtype != DType::kInvalid) return arg.dtype;
  if (attrs.Has(arg.type_attr)) return attrs.Get<DType>(arg.type_attr);
  if (!attrs.Has(arg.type_list_attr)) return std::nullopt;
  const auto types = attrs.Get<std::vector<DType>>(arg.type_list_attr);
  return operand.position < types.size() ? std::optional(types[operand.position]) : std::nullopt;
}

// The dtype of plain numbers that nothing else constrains.
DType NaturalType(const Signature& signature, const Operand& operand) {
  const Tensor& numbers = operand.value.constant;
  if (numbers.dtype() == DType::kDouble) return DType::kFloat;
  const DType natural = ConvertTensor(numbers, DType::kInt32).ok() ? DType::kInt32 : DType::kInt64;
  const AttrDef* def = FindAttrDef(signature, operand.arg->type_attr);
  if (def == nullptr || def->allowed.empty()) return natural;
  for (const DType dtype : {natural, DType::kInt64, DType::kFloat}) {
    const auto is_it = [&](const AttrValue& item) { return *item.TryAs<DType>() == dtype; };
    if (std::ranges::any_of(def->allowed, is_it)) return dtype;
  }
  return natural;
}

void Settle(const Signature& signature, Operand& operand, Attrs& attrs) {
  if (operand.adapts) {
    const DType dtype = DemandedType(operand, attrs).value_or(NaturalType(signature, operand));
    operand.value = ConstantValue(ValueOrThrow(ConvertTensor(operand.value.constant, dtype)));
    operand.adapts = false;
  }
  const std::string& attr = operand.arg->type_attr;
  if (!attr.empty() && !attrs.Has(attr) && operand.value.type.dtype != DType::kInvalid) {
    attrs.Set(attr, operand.value.type.dtype);
  }
}

// Typed inputs have the first say, then fractions, then whole numbers.
void InferTypes(const Signature& signature, std::vector<Operand>& operands, Attrs& attrs) {
  for (Operand& operand : operands) {
    if (!operand.adapts) Settle(signature, operand, attrs);
  }
  for (Operand& operand : operands) {
    if (operand.value.type.dtype == DType::kDouble) Settle(signature, operand, attrs);
  }
  for (Operand& operand : operands) Settle(signature, operand, attrs);
  for (const ArgDef& arg : signature.inputs) {
    if (arg.type_list_attr.empty()) continue;
    std::vector<DType> types;
    for (const Operand& operand : operands) {
      if (operand.arg == &arg) types.push_back(operand.value.type.dtype);
    }
    if (!attrs.Has(arg.type_list_attr)) attrs.Set(arg.type_list_attr, types);
    const size_t size = attrs.Get<std::vector<DType>>(arg.type_list_attr).size();
    Require(size == types.size(), "The argument '", arg.name, "' has ", types.size(),
            " tensors but needs ", size);
  }
}

void CheckTypes(const std::vector<Operand>& operands, const Attrs& attrs) {
  for (const Operand& operand : operands) {
    const EdgeType given = operand.value.type;
    if (given.dtype == DType::kInvalid) continue;
    const DType wanted = *DemandedType(operand, attrs);
    const std::string_view source =
        operand.name.empty() ? "the value" : std::string_view(operand.name);
    Require(given.dtype == wanted, "The argument '", operand.arg->name, "' must be ", wanted,
            ", but ", source, " is ", given.dtype);
    Require(given.is_ref || !operand.arg->is_ref, "The argument '", operand.arg->name,
            "' must be a ref, such as a VariableV2, but ", source, " is not");
  }
}

// Fills in the node's attrs and outputs.
std::vector<Operand> Check(const GraphState& graph, const OpEntry& op,
                           const std::vector<Argument>& arguments, NodeData& node) {
  CheckAttrNames(op.signature, node.attrs);
  std::vector<Operand> operands = Flatten(graph, op.signature, arguments, node.attrs);
  InferTypes(op.signature, operands, node.attrs);
  CompleteAttrs(op.signature, node.attrs);
  CheckTypes(operands, node.attrs);
  std::vector<StaticValue> inputs;
  inputs.reserve(operands.size());
  for (const Operand& operand : operands) inputs.push_back(operand.value);
  for (const EdgeType type : ExpandArgs(op.signature.outputs, node.attrs)) {
    node.outputs.push_back({.type = type});
  }
  ApplyShapeRule(op, node.attrs, inputs, node.outputs);
  return operands;
}

Node Commit(const Scope& scope, NodeData node, const std::vector<Operand>& operands) {
  GraphState& graph = *Internals::GraphOf(scope);
  const auto lock = graph.Lock();
  if (Internals::Name(scope).empty()) {
    const size_t start = node.op.find_first_not_of('_');  // As in the names of functions.
    node.name = graph.UniqueName(scope.prefix() + node.op.substr(std::min(start, node.op.size())));
  } else {
    node.name = scope.prefix() + Internals::Name(scope);
    if (graph.TryFind(node.name) != nullptr) {
      Fail(Code::kAlreadyExists, "The graph already has a node '", node.name, "'");
    }
  }
  std::vector<NodeData> nodes;
  for (const Operand& operand : operands) {
    node.inputs.push_back(operand.name);
    if (!operand.name.empty()) continue;
    NodeData& constant = nodes.emplace_back();
    constant.name = graph.UniqueName(absl::StrCat(node.name, "/", operand.arg->name));
    constant.op = "Const";
    constant.attrs = {{"dtype", operand.value.type.dtype}, {"value", operand.value.constant}};
    constant.outputs = {operand.value};
    node.inputs.back() = constant.name;
  }
  nodes.push_back(std::move(node));
  absl::Cord fragment;
  for (NodeData& added : nodes) {
    added.device = Internals::Device(scope);
    for (const std::string& input : Internals::ControlInputs(scope)) added.inputs.push_back(input);
    AppendNode(added, fragment);
  }
  graph.Append(std::move(nodes), std::move(fragment));
  return graph.nodes().back();
}

}  // namespace

absl::StatusOr<Node> Scope::AddNode(std::string_view op, const std::vector<Argument>& arguments,
                                    Attrs attrs) const {
  return Guard([&] {
    ThrowIfError(status_);
    for (const Argument& argument : arguments) {
      for (const Input& input : argument.inputs()) {
        if (!Internals::Value(input).valid()) ThrowIfError(Internals::OutputOf(input).status());
      }
    }
    const OpEntry& entry = FindOp(*graph_, op);
    NodeData node;
    node.op = op;
    node.attrs = std::move(attrs);
    std::vector<Operand> operands;
    const absl::Status status = Catch([&] { operands = Check(*graph_, entry, arguments, node); });
    if (!status.ok()) {
      Fail(Code::kInvalidArgument, "Cannot add the ", op, " node '", prefix_,
           name_.empty() ? node.op : name_, "': ", status.message());
    }
    return Commit(*this, std::move(node), operands);
  });
}

}  // namespace headrace::client
