// Ops that move elements, or only look at shapes.
#include "kernels/gpu/ops/table.h"

namespace headrace::gpu {
namespace {

void OneHot(Call& c) {
  GpuDevice& device = GpuDevice::Of(c);
  const int axis = c.output(0).shape().Axis(c.attr<int64_t>("axis"));
  const Tensor marks = MarkIndices(device, c.input(0), axis, c.output(0).dim(axis));
  Evaluate(device, Select(marks, c.input(2), c.input(3)), c.output(0));
}

void AddViews(GpuOps& ops) {
  for (const char* name : {"Shape", "ShapeN", "Size", "Rank"}) {
    ops.AddOpaque(name).Integers().Host("output");
  }
  for (const char* name : {"Reshape", "ExpandDims", "Squeeze", "EnsureShape"}) {
    ops.AddOpaque(name).Integers().Host("shape dim");
  }
}

void AddCopies(GpuOps& ops) {
  constexpr std::pair<const char*, const char*> kHostArgs[] = {
      {"BatchToSpaceND", "block_shape crops"},
      {"BroadcastTo", "shape"},
      {"Concat", "concat_dim"},
      {"ConcatV2", "axis"},
      {"DeepCopy", ""},
      {"Fill", "dims"},
      {"Gather", ""},
      {"GatherNd", ""},
      {"GatherV2", "axis"},
      {"MirrorPad", "paddings"},
      {"OnesLike", ""},
      {"Pack", ""},
      {"Pad", "paddings"},
      {"PadV2", "paddings"},
      {"ReverseV2", "axis"},
      {"Slice", "begin size"},
      {"SpaceToBatchND", "block_shape paddings"},
      {"Split", "split_dim"},
      {"SplitV", "size_splits split_dim"},
      {"StridedSlice", "begin end strides"},
      {"StridedSliceGrad", "shape begin end strides"},
      {"TensorStridedSliceUpdate", "begin end strides"},
      {"Tile", "multiples"},
      {"Transpose", "perm"},
      {"Unpack", ""},
  };
  for (const auto& [name, host_args] : kHostArgs) ops.AddShared(name).Integers().Host(host_args);
  ops.AddShared("ZerosLike").Integers().Lists();
  for (const char* name : {"DepthToSpace", "SpaceToDepth"}) {
    ops.AddShared(name).OnlyIf(
        [](const NodeInfo& node) { return node.attr<std::string>("data_format") == "NHWC"; });
  }
}

}  // namespace

void AddArrayOps(GpuOps& ops) {
  AddViews(ops);
  AddCopies(ops);
  ops.Add("OneHot", OneHot).Integers().Host("depth");
  ops.Add("Snapshot", [](Call& c) {
    c.set_output(0, c.input(0).exclusive() ? c.TakeInput(0) : CopyBeside(c.input(0)));
  });
}

}  // namespace headrace::gpu
