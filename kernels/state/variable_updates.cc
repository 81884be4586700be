// The dense updates that ref and resource variables have in common.
#include "kernels/array/strided_slice.h"
#include "kernels/core/op_table.h"
#include "kernels/math/accumulate.h"
#include "kernels/state/op_groups.h"
#include "kernels/state/variable_access.h"

namespace headrace {
namespace {

template <void (*kCombine)(const Call&, Tensor&, const Tensor&)>
void Accumulate(Call& c) {
  const Tensor& operand = c.input(1);
  LockedVariable variable(c);
  Tensor& value = variable.Write(operand.dtype());
  Require(value.shape() == operand.shape(), "Cannot update a variable of shape ", value.shape(),
          " with a tensor of shape ", operand.shape());
  kCombine(c, value, operand);
  ForwardRef(c);
}

void AssignSlice(Call& c) {
  const Tensor& value = c.input(4);
  AssignStridedSlice(c, value, LockedVariable(c).Write(value.dtype()));
  ForwardRef(c);
}

template <typename T>
void CountUpTo(Call& c) {
  const int64_t limit = c.attr<int64_t>("limit");
  LockedVariable variable(c);
  Tensor& counter = variable.Write(kDTypeOf<T>);
  counter.RequireRank(0, "The counter");
  T& count = counter.mutable_flat<T>()[0];
  if (count >= limit) Fail(Code::kOutOfRange, "Reached limit of ", limit);
  c.output<T>(0)[0] = count++;
}

void DefineAccumulation(OpTable& ops, std::string_view name, KernelFunction kernel) {
  ops.Define(absl::StrCat(name,
                          "(ref: ref T, value: T) -> (output_ref: ref T); T: {number};"
                          "use_locking: bool = false"))
      .Shape({"assign"})
      .CpuFor<Numbers, Float16s>(kernel);
  ops.Define(absl::StrCat(name, "VariableOp(resource: resource, value: dtype) -> (); dtype: type"))
      .Stateful()
      .Shape({"assign"})
      .CpuFor<Numbers, Float16s>(kernel, "dtype");
}

}  // namespace

void DefineVariableUpdateOps(OpTable& ops) {
  DefineAccumulation(ops, "AssignAdd", Accumulate<AddInto>);
  DefineAccumulation(ops, "AssignSub", Accumulate<SubtractFrom>);

  constexpr std::string_view kSliceInputs = "begin: Index, end: Index, strides: Index, value: T)";
  constexpr std::string_view kSliceAttrs =
      "; T: type; Index: {index}; begin_mask: int = 0; end_mask: int = 0; ellipsis_mask: int = 0;"
      "new_axis_mask: int = 0; shrink_axis_mask: int = 0";
  ops.Define(absl::StrCat("StridedSliceAssign(ref: ref T, ", kSliceInputs,
                          " -> (output_ref: ref T)", kSliceAttrs))
      .Cpu(AssignSlice);
  ops.Define(absl::StrCat("ResourceStridedSliceAssign(ref: resource, ", kSliceInputs, " -> ()",
                          kSliceAttrs))
      .Stateful()
      .Cpu(AssignSlice);

  const auto count_up = []<typename T>(Call& c) { CountUpTo<T>(c); };
  ops.Define("CountUpTo(ref: ref T) -> (output: T); limit: int; T: {index}")
      .Trivial()
      .Shape(kScalars)
      .Cpu<Indices>(count_up);
  ops.Define("ResourceCountUpTo(resource: resource) -> (output: T); limit: int; T: {index}")
      .Stateful()
      .Trivial()
      .Shape(kScalars)
      .Cpu<Indices>(count_up);
}

}  // namespace headrace
