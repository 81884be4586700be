// Control flow, and the lists, arrays and stacks in which loops keep floats. Those live on the
// host, and each of their elements in either memory.
#include "kernels/gpu/ops/table.h"

namespace headrace::gpu {
namespace {

void AddLists(GpuOps& ops) {
  constexpr std::string_view kCounts =
      "element_shape index indices leading_dims length lengths max_num_elements max_size "
      "num_elements shape_to_prepend size";
  ops.AddOpaque("EmptyTensorList").Lists().Host(kCounts);
  for (const std::string name :
       {"Reserve", "Resize", "Length", "ElementShape", "PushBack", "PopBack", "GetItem", "SetItem",
        "FromTensor", "Scatter", "ScatterV2", "ScatterIntoExistingList", "Split", "Stack", "Gather",
        "ConcatV2"}) {
    ops.AddOpaque("TensorList" + name).Lists().Host(kCounts);
  }
  for (const std::string name : {"V3", "WriteV3", "ReadV3", "ScatterV3", "SplitV3", "GatherV3",
                                 "ConcatV3", "SizeV3", "GradV3", "GradWithShape"}) {
    ops.AddOpaque("TensorArray" + name).Host(kCounts);
  }
  for (const char* name : {"StackV2", "StackPushV2", "StackPopV2"})
    ops.AddOpaque(name).Host(kCounts);
}

}  // namespace

void AddFlowOps(GpuOps& ops) {
  for (const std::string name : {"Switch", "Merge", "Enter", "Exit", "NextIteration"}) {
    ops.AddDataflow(name).Anything();
    ops.AddDataflow("Ref" + name).Anything();
  }
  for (const char* name : {"_SwitchN", "LoopCond", "ControlTrigger", "NoOp", "Identity", "Const",
                           "HostConst", "Placeholder", "PlaceholderV2"}) {
    ops.AddDataflow(name).Anything();
  }
  for (const char* name :
       {"IdentityN", "RefIdentity", "StopGradient", "PreventGradient", "PlaceholderWithDefault"}) {
    ops.AddOpaque(name).Anything();
  }
  ops.AddOpaque("FakeParam").Host("output");
  AddLists(ops);
}

}  // namespace headrace::gpu
