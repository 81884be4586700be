// What a GPU can do with a node, going by its op's entry and its dtypes.
#include <algorithm>

#include "absl/strings/str_split.h"
#include "kernels/gpu/gpu.h"
#include "kernels/gpu/ops/table.h"

namespace headrace::gpu {
namespace {

bool IsCount(DType dtype) {
  return AnyType<Ints, bool>([&]<typename T>() { return dtype == kDTypeOf<T>; });
}

// The dtype of the values that the node is about, if one attr gives it.
std::optional<DType> MainType(const NodeInfo& node) {
  for (const char* name : {"dtype", "element_dtype", "elem_type", "Tparams", "Tout", "T"}) {
    const AttrValue* const value = node.attrs.Find(name);
    const auto& attrs = node.op->signature.attrs;
    if (value != nullptr && value->TryAs<DType>() != nullptr &&
        std::ranges::find(attrs, name, &AttrDef::name) != attrs.end()) {
      return *value->TryAs<DType>();
    }
  }
  return std::nullopt;
}

std::vector<bool> OnDevice(const GpuOp& op, const NodeInfo& node, const std::vector<ArgDef>& args,
                           const std::vector<EdgeType>& types) {
  std::vector<bool> on_device;
  on_device.reserve(types.size());
  for (const EdgeType type : types) on_device.push_back(type.dtype != DType::kResource);
  for (const std::string_view name : absl::StrSplit(op.host_args, ' ')) {
    if (std::ranges::find(args, name, &ArgDef::name) == args.end()) continue;
    const ArgRange range = FindArg(args, node.attrs, name);
    std::fill_n(on_device.begin() + range.begin, range.size, false);
  }
  return on_device;
}

// Nothing if the op's GPU kernel does not take this node.
std::optional<Needs> NeedsOfKernel(const GpuOp& op, const NodeInfo& node) {
  const Signature& signature = node.op->signature;
  Needs needs = {.device_inputs = OnDevice(op, node, signature.inputs, node.inputs),
                 .device_outputs = OnDevice(op, node, signature.outputs, node.outputs)};
  const std::optional<DType> main = MainType(node);
  bool has_floats = main && IsFloat(*main);
  bool suits = !main || has_floats || (op.takes_integers && TypeOf(*main)) ||
               (op.takes_handles && StorageType(*main) == DType::kVariant) ||
               (op.takes_lists && main == DType::kVariant && node.attrs.Has("T"));
  const auto check = [&](const std::vector<EdgeType>& types, const std::vector<bool>& on_device) {
    for (size_t i = 0; i < types.size(); ++i) {
      if (!on_device[i]) continue;
      has_floats |= IsFloat(types[i].dtype);
      suits &= TypeOf(types[i].dtype) || (op.takes_lists && types[i].dtype == DType::kVariant);
    }
  };
  check(node.inputs, needs.device_inputs);
  check(node.outputs, needs.device_outputs);
  if (!suits || (op.accepts != nullptr && !op.accepts(node))) return std::nullopt;
  // State must be in the same memory for every plan.
  const bool has_state = node.op->stateful || std::ranges::any_of(node.inputs, &EdgeType::is_ref);
  needs.side = has_floats ? Needs::Side::kDevice
                          : (has_state ? Needs::Side::kHost : Needs::Side::kLikeInputs);
  return needs;
}

// Whether the node has only integers and flags, and creates no state that a later node with other
// dtypes would find stranded on the GPU. `op` may be null.
bool OnlyCounts(const GpuOp* op, const NodeInfo& node) {
  const auto is_value = [&](EdgeType type) {
    return IsCount(type.dtype) ||
           (op != nullptr && op->takes_lists && type.dtype == DType::kVariant);
  };
  const auto is_input = [&](EdgeType type) {
    return is_value(type) || type.dtype == DType::kResource;
  };
  const auto is_output = [&](EdgeType type) {
    return op != nullptr ? is_input(type) : is_value(type);
  };
  const auto is_plain = [](const Attrs::Entry& attr) {
    const DType* const dtype = attr.second.TryAs<DType>();
    return attr.second.TryAs<FuncRef>() == nullptr && (dtype == nullptr || IsCount(*dtype));
  };
  const auto is_variable = [](EdgeType type) {
    return type.is_ref || type.dtype == DType::kResource;
  };
  return (op != nullptr || !node.op->stateful || std::ranges::any_of(node.inputs, is_variable)) &&
         std::ranges::all_of(node.inputs, is_input) &&
         std::ranges::all_of(node.outputs, is_output) &&
         std::ranges::all_of(node.attrs.entries(), is_plain);
}

}  // namespace

std::vector<std::string> OpsWithKernels() {
  std::vector<std::string> names;
  for (const auto& [name, op] : GpuOps::All().entries()) {
    if (op.kind != GpuOp::Kind::kDataflow) names.push_back(name);
  }
  return names;
}

bool CanRun(const NodeInfo& node) {
  if (node.op == nullptr) return false;
  const GpuOp* const op = GpuOps::All().Find(node.op_name);
  const bool is_dataflow = op != nullptr && op->kind == GpuOp::Kind::kDataflow;
  return (is_dataflow || HasKernel(node, CpuDevice::kType)) &&
         ((op != nullptr && NeedsOfKernel(*op, node)) || OnlyCounts(op, node));
}

bool LivesOnDevice(DType dtype) { return IsFloat(dtype); }

Needs NeedsOf(const NodeInfo& node) {
  const GpuOp* const op = GpuOps::All().Find(node.op_name);
  if (op == nullptr || op->kind == GpuOp::Kind::kDataflow) return {};
  return NeedsOfKernel(*op, node).value_or(Needs());
}

}  // namespace headrace::gpu
