// Scatters, and the segment reductions that are made of them.
#include <cfloat>

#include "kernels/gpu/ops/scatter.h"
#include "kernels/gpu/ops/table.h"
#include "kernels/state/variable_access.h"

namespace headrace::gpu {
namespace {

using enum Operation;

// Each tuple of `indices` names the first `depth` coordinates of a slice.
void ScatterSlices(GpuDevice& device, Operation combine, const Tensor& indices, int depth,
                   const Tensor& updates, Tensor& target) {
  if (indices.num_elements() == 0 || target.num_elements() == 0) return;
  const Tensor values = updates.buffer() == target.buffer() ? CopyBeside(updates) : updates;
  device.Submit(Scatter{.updates = ArrayOf(values),
                        .target = ArrayOf(target),
                        .indices = IndicesOf(indices, target.shape().dims().first(depth)),
                        .count = indices.num_elements() / depth,
                        .width = target.shape().Product(depth, target.rank()),
                        .combine = combine,
                        .has_one_update = updates.rank() == 0});
}

// The coordinates lie along the last dimension of `indices`, or are its elements if it is a vector.
void ScatterTuples(const Call& c, Operation combine, const Tensor& indices, const Tensor& updates,
                   Tensor& target) {
  Require(target.rank() >= 1, "Cannot scatter into a scalar");
  const Shape& shape = indices.RequireMinRank(1, "indices");
  const bool empty = shape.num_elements() == 0 && updates.num_elements() == 0;
  Require(empty || (target.num_elements() > 0 && shape.num_elements() > 0),
          "Cannot scatter updates of shape ", updates.shape(), " by indices of shape ", shape,
          " into the shape ", target.shape(), ", because one of them is empty");
  const int64_t depth = shape.rank() > 1 ? shape.dim(-1) : 1;
  Require(depth <= target.rank(), "The indices have ", depth,
          " coordinates, which is too many for the shape ", target.shape());
  RequireUpdateShape(updates.shape(), shape.Sub(0, std::max(shape.rank() - 1, 1)),
                     target.shape().Sub(depth));
  ScatterSlices(GpuDevice::Of(c), combine, indices, depth, updates, target);
}

void AddRowScatters(GpuOps& ops, const std::string& name, Operation combine) {
  for (const char* prefix : {"Scatter", "ResourceScatter"}) {
    ops.Add(prefix + name, [combine](Call& c) {
      LockedVariable variable(c);
      ScatterRows(GpuDevice::Of(c), combine, c.input(1), c.input(2),
                  variable.Write(c.input(2).dtype()));
      ForwardRef(c);
    });
  }
}

void AddTupleScatters(GpuOps& ops, const std::string& name, Operation combine) {
  for (const char* prefix : {"ScatterNd", "ResourceScatterNd"}) {
    ops.Add(prefix + name, [combine](Call& c) {
      LockedVariable variable(c);
      ScatterTuples(c, combine, c.input(1), c.input(2), variable.Write(c.input(2).dtype()));
      ForwardRef(c);
    });
  }
  ops.Add("TensorScatter" + name, [combine](Call& c) {
    c.set_output(0, c.input(0).exclusive() ? c.TakeInput(0) : CopyBeside(c.input(0)));
    ScatterTuples(c, combine, c.input(1), c.input(2), c.output(0));
  });
}

void ScatterNd(Call& c) {
  c.input(2).RequireRank(1, "shape");
  Evaluate(GpuDevice::Of(c), 0, c.Allocate(0, Shape(c.input(2).ToInts())));
  ScatterTuples(c, kAdd, c.input(0), c.input(1), c.output(0));
}

// What a segment without rows gives. The extremes are the dtype's finite ones.
float InitialOf(Operation combine, DType dtype) {
  if (combine == kAdd || combine == kMultiply) return combine == kAdd ? 0 : 1;
  const float highest = dtype == DType::kFloat  ? FLT_MAX
                        : dtype == DType::kHalf ? 65504
                                                : 0x1.FEp127F;
  return combine == kMinimum ? highest : -highest;
}

// From input 0 to output 0, which is allocated.
void ReduceSegments(Call& c, Operation combine, const Tensor& ids) {
  GpuDevice& device = GpuDevice::Of(c);
  Tensor& output = c.output(0);
  const bool widens = output.dtype() != DType::kFloat;
  Tensor totals = widens ? device.New(DType::kFloat, output.shape()) : output;
  Evaluate(device, InitialOf(combine, output.dtype()), totals);
  ScatterSlices(device, combine, ids, 1, c.input(0), totals);
  if (widens) Evaluate(device, totals, output);
}

// The ids are on the host, since the last one gives the output's size.
void SumSortedSegments(Call& c) {
  Shape shape = c.input(0).RequireMinRank(1, "data");
  Require(c.input(1).shape() == Shape{shape.dim(0)}, "segment_ids has shape ", c.input(1).shape(),
          " for data of shape ", shape);
  const std::vector<int64_t> ids = c.input(1).ToInts();
  Require(std::ranges::is_sorted(ids) && (ids.empty() || ids[0] >= 0),
          "segment_ids must be sorted and not negative");
  shape.set_dim(0, ids.empty() ? 0 : ids.back() + 1);
  c.Allocate(0, std::move(shape));
  ReduceSegments(c, kAdd, GpuDevice::Of(c).runtime().Upload(c.input(1)));
}

}  // namespace

void RequireUpdateShape(const Shape& updates, Shape batch, const Shape& slice) {
  batch.Append(slice);
  Require(updates == batch, "Going by the indices and the target, the updates must have shape ",
          batch, " but have shape ", updates);
}

void ScatterRows(GpuDevice& device, Operation combine, const Tensor& indices, const Tensor& updates,
                 Tensor& target) {
  Require(target.rank() >= 1, "Cannot update the rows of a scalar");
  if (updates.rank() > 0)
    RequireUpdateShape(updates.shape(), indices.shape(), target.shape().Sub(1));
  ScatterSlices(device, combine, indices, 1, updates, target);
}

void AddScatterOps(GpuOps& ops) {
  constexpr std::pair<const char*, Operation> kCombiners[] = {
      {"Update", kStore}, {"Add", kAdd},      {"Sub", kSubtract}, {"Min", kMinimum},
      {"Max", kMaximum},  {"Mul", kMultiply}, {"Div", kDivide}};
  for (const auto& [name, combine] : kCombiners) {
    AddRowScatters(ops, name, combine);
    if (combine != kMultiply && combine != kDivide) AddTupleScatters(ops, name, combine);
  }
  ops.Add("ScatterNd", ScatterNd).Host("shape");

  constexpr std::pair<const char*, Operation> kSegments[] = {{"UnsortedSegmentSum", kAdd},
                                                             {"UnsortedSegmentProd", kMultiply},
                                                             {"UnsortedSegmentMin", kMinimum},
                                                             {"UnsortedSegmentMax", kMaximum},
                                                             {"SegmentSumV2", kAdd}};
  for (const auto& [name, combine] : kSegments) {
    ops.Add(name, [combine](Call& c) { ReduceSegments(c, combine, c.input(1)); })
        .Host("num_segments");
  }
  ops.Add("SegmentSum", SumSortedSegments).Host("segment_ids");
}

}  // namespace headrace::gpu
