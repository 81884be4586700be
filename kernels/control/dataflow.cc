// Ops that steer values. They have no kernels: the executor carries them out on every device.
#include "absl/strings/substitute.h"
#include "kernels/control/control.h"
#include "kernels/core/op_table.h"

namespace headrace {

void DefineDataflow(OpTable& ops) {
  const auto define = [&](ShapeRule rule, std::string_view signature) {
    ops.Define(absl::Substitute(signature, "", "")).Shape(rule);
    ops.Define(absl::Substitute(signature, "Ref", "ref ")).Shape(rule);
  };
  define({"switch"},
         "$0Switch(data: $1T, pred: bool) -> (output_false: $1T, output_true: $1T); T: type");
  define({"merge"},
         "$0Merge(inputs: $1N*T) -> (output: $1T, value_index: int32); T: type; N: int >= 1");
  define(kForwarded, "$0Exit(data: $1T) -> (output: $1T); T: type");
  define(kForwarded, "$0NextIteration(data: $1T) -> (output: $1T); T: type");
  define({"enter"},
         "$0Enter(data: $1T) -> (output: $1T); T: type; frame_name: string;"
         "is_constant: bool = false; parallel_iterations: int = 10");
  ops.Define(
      "_SwitchN(data: T, output_index: int32) -> (outputs: num_outs*T); num_outs: int >= 1;"
      "T: type");
  ops.Define("ControlTrigger() -> ()");

  ops.Define("_Arg() -> (output: T); T: type; index: int >= 0").Stateful();
  ops.Define("_Retval(input: T) -> (); T: type; index: int >= 0").Stateful();
  constexpr std::string_view kTransferAttrs =
      "tensor_name: string; send_device: string; send_device_incarnation: int;"
      "recv_device: string; client_terminated: bool = false";
  ops.Define(absl::StrCat("_Send(tensor: T) -> (); T: type;", kTransferAttrs)).Stateful();
  ops.Define(absl::StrCat("_Recv() -> (tensor: tensor_type); tensor_type: type;", kTransferAttrs))
      .Stateful();
}

}  // namespace headrace
