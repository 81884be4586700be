#include "kernels/array/gather.h"

#include <cstring>

#include "kernels/array/int_inputs.h"
#include "kernels/array/op_groups.h"
#include "kernels/core/op_table.h"
#include "kernels/device/accelerator.h"

namespace headrace {
namespace {

// Params are [batches, outer, limit, width] and indices [batches, count]. The result is
// [batches, outer, count, width], and its rows of `width` elements are numbered in order.
struct GatherLayout {
  int64_t outer;
  int64_t limit;
  int64_t count;
  int64_t width;
};

// Calls copy(from_row, to_row) for the result's rows [begin, end).
template <typename Copy>
void ForEachRow(const GatherLayout& layout, const Tensor& indices, int64_t begin, int64_t end,
                Copy copy) {
  const auto* const all = indices.raw<int64_t>();
  const int64_t limit = layout.limit;
  for (int64_t row = begin; row < end;) {
    const int64_t block = row / layout.count;
    const int64_t block_end = std::min(end, (block + 1) * layout.count);
    int64_t position = block / layout.outer * layout.count + row % layout.count;
    for (; row < block_end; ++row, ++position) {
      const int64_t index = all[position];
      if (index < 0 || index >= limit) [[unlikely]] {
        Fail(Code::kInvalidArgument, "indices", CoordinatesOf(position, indices.shape()), " = ",
             index, " is not in [0, ", limit, ")");
      }
      copy(block * limit + index, row);
    }
  }
}

void GatherRows(const Call& call, const GatherLayout& layout, const Tensor& params,
                const Tensor& indices, Tensor& result) {
  if (result.num_elements() == 0) return;
  const int64_t width = layout.width;
  const int64_t row_bytes = width * ElementSize(params.dtype());
  const auto* const from = params.raw<std::byte>();
  auto* const to = result.mutable_raw<std::byte>();
  call.ParallelFor(
      result.num_elements() / width, 8 + row_bytes / 4, [&](int64_t begin, int64_t end) {
        // A size that is known at compile time turns memcpy into one move.
        const auto copy_bytes = [&](auto bytes) {
          ForEachRow(layout, indices, begin, end, [=](int64_t from_row, int64_t to_row) {
            std::memcpy(to + to_row * bytes, from + from_row * bytes, bytes);
          });
        };
        if (!IsPlain(params.dtype())) {
          ForEachRow(layout, indices, begin, end, [&](int64_t from_row, int64_t to_row) {
            CopyElements(params, from_row * width, result, to_row * width, width);
          });
        } else if (row_bytes == 4) {
          copy_bytes(std::integral_constant<int64_t, 4>());
        } else if (row_bytes == 8) {
          copy_bytes(std::integral_constant<int64_t, 8>());
        } else {
          copy_bytes(row_bytes);
        }
      });
}

// For each coordinate tuple of `indices`, the row of `params` that it names. A bad tuple throws,
// or gives -1 if `tolerant`.
Tensor RowsOfTuples(const Shape& params, const Tensor& indices, bool tolerant) {
  const Tensor wide = WidenToInt64(indices);
  const int64_t depth = indices.dim(-1);
  const std::span<const int64_t> dims = params.dims();
  Tensor rows(DType::kInt64, indices.shape().Sub(0, indices.rank() - 1));
  for (int64_t i = 0; i < rows.num_elements(); ++i) {
    const int64_t* tuple = wide.raw<int64_t>() + i * depth;
    int64_t row = 0;
    bool valid = true;
    for (int64_t axis = 0; axis < depth; ++axis) {
      const int64_t coordinate = tuple[axis];
      valid &= 0 <= coordinate && coordinate < dims[axis];
      row = row * dims[axis] + coordinate;
    }
    if (!valid && !tolerant) {
      std::string text;
      for (int64_t k = 0; k < depth; ++k) absl::StrAppend(&text, k > 0 ? ", " : "", tuple[k]);
      Fail(Code::kInvalidArgument, "indices", CoordinatesOf(i, rows.shape()), " = [", text,
           "] does not index into param shape ", params);
    }
    rows.mutable_raw<int64_t>()[i] = valid ? row : -1;
  }
  return rows;
}

// If `tolerant`, bad indices give zeros.
Tensor GatherTuples(const Call& call, const Tensor& params, const Tensor& indices, bool tolerant) {
  params.RequireMinRank(1, "params");
  indices.RequireMinRank(1, "indices");
  Require(indices.dim(-1) <= params.rank(), "Indices of length ", indices.dim(-1),
          " are too long for params of shape ", params.shape());
  const auto depth = static_cast<int>(indices.dim(-1));
  Shape shape = indices.shape().Sub(0, indices.rank() - 1);
  const int64_t count = shape.num_elements();
  shape.Append(params.shape().Sub(depth));
  if (count == 0) return {params.dtype(), std::move(shape)};
  Require(params.num_elements() > 0, "Cannot gather from empty params of shape ", params.shape());

  const int64_t width = params.shape().Product(depth, params.rank());
  if (Accelerator* device = AcceleratorOf(params)) {
    Shape table = {1, 1};
    table.Append(params.shape().Sub(0, depth));
    table.Append(width);
    Tensor result = NewTensorBeside(params, std::move(shape));
    device->Gather(params.Reshaped(table), indices.Reshaped({1, count, depth}), result);
    return result;
  }
  const Tensor rows = RowsOfTuples(params.shape(), indices, tolerant);
  if (tolerant) {
    Tensor result = Tensor::Zeros(params.dtype(), std::move(shape));
    for (int64_t i = 0; i < count; ++i) {
      const int64_t row = rows.raw<int64_t>()[i];
      if (row >= 0) CopyElements(params, row * width, result, i * width, width);
    }
    return result;
  }
  Tensor result(params.dtype(), std::move(shape));
  GatherRows(call,
             {.outer = 1, .limit = params.num_elements() / width, .count = count, .width = width},
             params, rows, result);
  return result;
}

void GatherNdOp(Call& c) {
  const std::string& policy = c.attr<std::string>("bad_indices_policy");
  const bool tolerant = policy == "IGNORE";
  Require(policy.empty() || tolerant || policy == "DEFAULT" || policy == "ERROR",
          "Unknown bad_indices_policy '", policy, "'");
  c.set_output(0, GatherTuples(c, c.input(0), c.input(1), tolerant));
}

}  // namespace

Tensor Gather(const Call& call, const Tensor& params, const Tensor& indices, int64_t axis,
              int64_t batch_dims) {
  const Shape& shape = params.RequireMinRank(1, "params");
  const int position = shape.Axis(axis);
  Require(-indices.rank() <= batch_dims && batch_dims <= indices.rank(),
          "batch_dims = ", batch_dims, " is out of range for indices of shape ", indices.shape());
  const auto batch = static_cast<int>(batch_dims < 0 ? batch_dims + indices.rank() : batch_dims);
  Require(batch <= position, "batch_dims = ", batch, " exceeds the axis, ", position);
  const std::span<const int64_t> index_dims = indices.shape().dims();
  Require(std::ranges::equal(shape.dims().first(batch), index_dims.first(batch)),
          "params of shape ", shape, " and indices of shape ", indices.shape(),
          " differ in their first ", batch, " dimensions");

  IntList dims = ToIntList(shape.dims().first(position));
  for (const int64_t size : index_dims.subspan(batch)) dims.push_back(size);
  for (const int64_t size : shape.dims().subspan(position + 1)) dims.push_back(size);
  Tensor result = NewTensorBeside(params, Shape(dims));
  const GatherLayout layout = {.outer = shape.Product(batch, position),
                               .limit = shape.dim(position),
                               .count = indices.shape().Product(batch, indices.rank()),
                               .width = shape.Product(position + 1, shape.rank())};
  if (Accelerator* device = AcceleratorOf(params)) {
    const int64_t batches = shape.Product(0, batch);
    device->Gather(params.Reshaped({batches, layout.outer, layout.limit, layout.width}),
                   indices.Reshaped({batches, layout.count, 1}), result);
  } else {
    GatherRows(call, layout, params, WidenToInt64(indices), result);
  }
  return result;
}

Tensor GatherNd(const Call& call, const Tensor& params, const Tensor& indices) {
  return GatherTuples(call, params, indices, /*tolerant=*/false);
}

void DefineGatherOps(OpTable& ops) {
  ops.Define(
         "Gather(params: Tparams, indices: Tindices) -> (output: Tparams); "
         "validate_indices: bool = true; Tparams: type; Tindices: {index}")
      .Shape({"gather"})
      .Cpu([](Call& c) { c.set_output(0, Gather(c, c.input(0), c.input(1), 0, 0)); });
  ops.Define(
         "GatherV2(params: Tparams, indices: Tindices, axis: Taxis) -> (output: Tparams); "
         "batch_dims: int = 0; Tparams: type; Tindices: {index, int16}; Taxis: {index}")
      .Shape({"gather"})
      .Cpu([](Call& c) {
        c.set_output(
            0, Gather(c, c.input(0), c.input(1), c.ScalarInt(2), c.attr<int64_t>("batch_dims")));
      });
  ops.Define(
         "GatherNd(params: Tparams, indices: Tindices) -> (output: Tparams); Tparams: type; "
         "Tindices: {index, int16}; bad_indices_policy: string = ''")
      .Cpu(GatherNdOp);
}

}  // namespace headrace
