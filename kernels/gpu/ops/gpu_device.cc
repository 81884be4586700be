#include "kernels/gpu/ops/gpu_device.h"

#include <bit>
#include <cstring>

#include "kernels/gpu/ops/expr.h"
#include "kernels/gpu/ops/grids.h"
#include "kernels/gpu/ops/transfers.h"

namespace headrace::gpu {
namespace {

// The largest cell that divides all the numbers whose bits are in `bits`.
int64_t CellFor(uint64_t bits) { return int64_t{1} << std::countr_zero(bits | 16); }

// Joins neighbours that are such on both sides.
void WidenCells(Copy& copy) {
  if (copy.from_strides[0] != copy.cell_size || copy.to_strides[0] != copy.cell_size) return;
  const int64_t run = copy.grid.sizes[0] * copy.cell_size;
  uint64_t bits = copy.from | copy.to | run;
  for (int i = 1; i < copy.grid.rank; ++i) bits |= copy.from_strides[i] | copy.to_strides[i];
  copy.from_strides[0] = copy.to_strides[0] = copy.cell_size = CellFor(bits);
  copy.grid.sizes[0] = run / copy.cell_size;
}

}  // namespace

std::optional<Type> TypeOf(DType dtype) {
  switch (dtype) {
    case DType::kFloat:
      return Type::kFloat;
    case DType::kHalf:
      return Type::kHalf;
    case DType::kBFloat16:
      return Type::kBFloat16;
    case DType::kInt32:
      return Type::kInt32;
    case DType::kInt64:
      return Type::kInt64;
    case DType::kUInt8:
      return Type::kUInt8;
    case DType::kBool:
      return Type::kBool;
    default:
      return std::nullopt;
  }
}

Array ArrayOf(const Tensor& tensor) {
  if (AcceleratorOf(tensor) == nullptr) Fail(Code::kInternal, "A GPU was given a host's tensor");
  return {AddressOf(tensor.data()), TypeOf(tensor.dtype()).value()};
}

Indices IndicesOf(const Tensor& tuples, std::span<const int64_t> sizes) {
  if (sizes.size() > Indices::kMaxDepth) {
    Fail(Code::kUnimplemented, "On a GPU an index may have at most ", Indices::kMaxDepth,
         " coordinates, not ", sizes.size());
  }
  Indices indices = {ArrayOf(tuples), std::ssize(sizes)};
  std::ranges::copy(sizes, indices.sizes);
  return indices;
}

GpuDevice::GpuDevice(std::unique_ptr<Backend> backend, ThreadPool& pool,
                     BlockingPool& blocking_pool)
    : Accelerator(pool, blocking_pool),
      host_(pool, blocking_pool),
      runtime_(std::move(backend), *this) {}

void GpuDevice::CopyView(const Tensor& from, const StridedView& source, Tensor& to,
                         const StridedView& target) {
  const auto size = static_cast<int64_t>(ElementSize(to.dtype()));
  const bool fills = AcceleratorOf(from) == nullptr && from.num_elements() == 1;
  const StridedView views[] = {source, target};
  ForEachGrid(views, [&](const Grid& grid, std::span<const Walk> walks) {
    Copy copy = {.grid = grid, .cell_size = size};
    copy.to = ArrayOf(to).address + walks[1].offset * size;
    for (int i = 0; i < grid.rank; ++i) {
      copy.from_strides[i] = walks[0].strides[i] * size;
      copy.to_strides[i] = walks[1].strides[i] * size;
    }
    if (fills) {
      std::memcpy(&copy.filler, from.data(), size);
    } else {
      copy.from = ArrayOf(from).address + walks[0].offset * size;
      WidenCells(copy);
    }
    Submit(copy);
  });
}

void GpuDevice::Gather(const Tensor& params, const Tensor& indices, Tensor& result) {
  if (result.num_elements() == 0) return;
  const Shape sizes = params.shape().Sub(2, params.rank() - 1);
  const Address from = ArrayOf(params).address, to = ArrayOf(result).address;
  const int64_t row_bytes = params.dim(-1) * static_cast<int64_t>(ElementSize(params.dtype()));
  const int64_t cell = CellFor(from | to | row_bytes);
  Submit(gpu::Gather{.from = from,
                     .to = to,
                     .indices = IndicesOf(indices, sizes.dims()),
                     .batches = params.dim(0),
                     .outer = params.dim(1),
                     .rows = sizes.num_elements(),
                     .count = indices.dim(1),
                     .width = row_bytes / cell,
                     .cell_size = cell});
}

void GpuDevice::Add(const Tensor& x, const Tensor& y, Tensor& sum) {
  Evaluate(*this, Expr(x) + y, sum);
}

Tensor GpuDevice::ReadBack(const Tensor& value) {
  Tensor copy = StartDownloads(*this, value);
  runtime_.Wait();
  return copy;
}

Tensor GpuDevice::Aligned(const Tensor& tensor) {
  return ArrayOf(tensor).address % kLibraryAlignment == 0 ? tensor : CopyBeside(tensor);
}

std::shared_ptr<const Tensor> GpuDevice::Constant(const Tensor& value) {
  const auto upload = [&] {
    // It holds on to the original, so that no other value can come to have the same key.
    const auto both = std::make_shared<std::pair<Tensor, Tensor>>(value, runtime_.Upload(value));
    both->second.Freeze();
    return std::shared_ptr<const Tensor>(both, &both->second);
  };
  if (value.buffer() == nullptr) return upload();
  const std::scoped_lock lock(mutex_);
  if (constants_.size() >= sweep_at_) {
    std::erase_if(constants_, [](const auto& entry) { return entry.second.expired(); });
    sweep_at_ = 2 * constants_.size() + 64;
  }
  std::weak_ptr<const Tensor>& known =
      constants_[{value.data(), value.dtype(), value.num_elements()}];
  std::shared_ptr<const Tensor> constant = known.lock();
  if (constant == nullptr) known = constant = upload();
  return constant;
}

}  // namespace headrace::gpu
