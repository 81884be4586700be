// Ops whose outputs are their inputs.
#include "kernels/control/control.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

void Forward(Call& c) {
  for (int i = 0; i < c.num_outputs(); ++i) c.output(i) = c.TakeInput(i);
}

// The copy is what shields the result from later updates to a ref variable.
void Snapshot(Call& c) {
  c.set_output(0, c.input(0).exclusive() ? c.TakeInput(0) : c.input(0).DeepCopy());
}

void GuaranteeConst(Call& c) {
  Require(c.input(0).dtype() != DType::kResource,
          "A resource handle cannot be guaranteed constant");
  Forward(c);
}

void RefSelect(Call& c) {
  const int32_t index = c.Scalar<int32_t>(0);
  Require(0 <= index && index < c.num_inputs() - 1, "The index ", index, " is not in [0, ",
          c.num_inputs() - 1, ")");
  c.set_output(0, c.TakeInput(1 + index));
}

}  // namespace

void DefineForwarding(OpTable& ops) {
  for (const char* signature : {
           "Identity(input: T) -> (output: T); T: type",
           "_EagerConst(input: T) -> (output: T); T: type",
           "IdentityN(input: T) -> (output: T); T: list(type) >= 1",
           "RefIdentity(input: ref T) -> (output: ref T); T: type",
           "StopGradient(input: T) -> (output: T); T: type",
           "PreventGradient(input: T) -> (output: T); T: type; message: string = ''",
           "DebugGradientIdentity(input: T) -> (output: T); T: type",
           "DebugGradientRefIdentity(input: ref T) -> (output: ref T); T: type",
           "LoopCond(input: bool) -> (output: bool)",
       }) {
    ops.Define(signature).Shape(kForwarded).Trivial().Cpu(Forward);
  }
  ops.Define("PlaceholderWithDefault(input: dtype) -> (output: dtype); dtype: type; shape: shape")
      .Shape(ShapeRule{"shape_attr"})
      .Trivial()
      .Cpu(Forward);
  ops.Define("Snapshot(input: T) -> (output: T); T: type").Shape(kForwarded).Cpu(Snapshot);
  ops.Define("GuaranteeConst(input: T) -> (output: T); T: type")
      .Stateful()
      .Shape(kForwarded)
      .Trivial()
      .Cpu(GuaranteeConst);
  ops.Define("RefSelect(index: int32, inputs: ref N*T) -> (output: ref T); T: type; N: int >= 1")
      .Trivial()
      .Cpu(RefSelect);
}

}  // namespace headrace
