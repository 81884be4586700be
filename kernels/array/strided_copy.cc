#include "kernels/array/strided_copy.h"

#include <array>
#include <bit>
#include <cstdlib>

#include "kernels/array/plane_copy.h"
#include "kernels/device/accelerator.h"

namespace headrace {
namespace {

// The unit of work. A tile of the source and one of the target fit in the L1 cache together.
constexpr int64_t kTileBytes = 16 << 10;
// The side, in cells, of a tile that is transposed.
constexpr int64_t kTransposedTileSide = 64;
constexpr int64_t kBytesPerCycle = 4;
constexpr int64_t kCyclesPerObject = 30;
// A smaller part of a tensor is copied, which costs no more than sharing and lets the rest go.
constexpr int64_t kMinSharedBytes = 256;

// A copy reduced to as few and as long dimensions as possible, of which the inner two form a plane.
class CopyPlan {
 public:
  // The views must not be empty.
  CopyPlan(DType dtype, const StridedView& source, const StridedView& target)
      : cell_size_(ElementSize(dtype)), plain_(IsPlain(dtype)) {
    for (int i = source.rank() - 1; i >= 0; --i) {
      AddOuter({source.sizes[i], source.strides[i] * cell_size_, target.strides[i] * cell_size_});
    }
    if (plain_) WidenCells();
    ChooseRows();
    while (rank_ < 2) axes_[rank_++] = {1, 0, 0};
    copier_ = SelectPlaneCopier(dtype, cell_size_);
  }

  void Run(ThreadPool* pool, const std::byte* from, std::byte* to) const {
    const CopyAxis columns = axes_[0];
    const CopyAxis rows = axes_[1];
    if (rank_ == 2 && rows.size * columns.size * cell_size_ <= kTileBytes) {
      return copier_(from, to, rows, columns);
    }
    const int64_t cells = kTileBytes / cell_size_;
    const int64_t min_height = transposed_ ? std::min(rows.size, kTransposedTileSide) : 1;
    const int64_t width = std::min(columns.size, std::max(kTransposedTileSide, cells / min_height));
    const int64_t height = std::min(rows.size, std::max(min_height, cells / width));

    // The tiles form an array too, with the plane's dimensions shortened.
    Axes grid;
    std::copy_n(axes_.begin(), rank_, grid.begin());
    grid[0] = {(columns.size + width - 1) / width, columns.from_stride * width,
               columns.to_stride * width};
    grid[1] = {(rows.size + height - 1) / height, rows.from_stride * height,
               rows.to_stride * height};
    int64_t count = 1;
    for (int i = 0; i < rank_; ++i) count *= grid[i].size;
    const auto body = [&](int64_t begin, int64_t end) {
      CopyTiles(grid, height, width, begin, end, from, to);
    };
    if (pool == nullptr) return body(0, count);
    const int64_t cycles =
        plain_ ? std::max<int64_t>(1, cell_size_ / kBytesPerCycle) : kCyclesPerObject;
    pool->ParallelFor(count, height * width * cycles, body);
  }

 private:
  // Sizes of 1 are dropped, so a view whose size fits in 63 bits has fewer dimensions than this.
  using Axes = std::array<CopyAxis, 64>;

  void AddOuter(CopyAxis axis) {
    if (axis.size == 1) return;
    if (rank_ > 0) {
      CopyAxis& inner = axes_[rank_ - 1];
      if (axis.from_stride == inner.from_stride * inner.size &&
          axis.to_stride == inner.to_stride * inner.size) {
        inner.size *= axis.size;
        return;
      }
    }
    axes_[rank_++] = axis;
  }

  // Treats a short dense run as one cell, so that the next dimension becomes the innermost.
  void WidenCells() {
    if (rank_ == 0 || axes_[0].from_stride != cell_size_ || axes_[0].to_stride != cell_size_)
      return;
    const auto bytes = static_cast<uint64_t>(axes_[0].size * cell_size_);
    if (bytes > 16 || !std::has_single_bit(bytes)) return;
    cell_size_ = static_cast<int64_t>(bytes);
    std::copy(axes_.begin() + 1, axes_.begin() + rank_, axes_.begin());
    --rank_;
  }

  // If the columns jump around in the source, the rows should be the dimension that does not.
  void ChooseRows() {
    if (rank_ < 2 || std::abs(axes_[0].from_stride) <= cell_size_) return;
    for (int i = 1; i < rank_; ++i) {
      if (axes_[i].from_stride == cell_size_) {
        std::rotate(axes_.begin() + 1, axes_.begin() + i, axes_.begin() + i + 1);
        transposed_ = true;
        return;
      }
    }
  }

  void CopyTiles(const Axes& grid, int64_t height, int64_t width, int64_t begin, int64_t end,
                 const std::byte* from, std::byte* to) const {
    std::array<int64_t, std::tuple_size_v<Axes>> index;
    index[0] = index[1] = 0;
    int64_t from_offset = 0;
    int64_t to_offset = 0;
    const auto advance = [&](int axis, int64_t steps) {
      index[axis] += steps;
      from_offset += steps * grid[axis].from_stride;
      to_offset += steps * grid[axis].to_stride;
    };
    int64_t rest = begin;
    for (int i = 0; i < rank_; ++i) {
      index[i] = 0;
      advance(i, rest % grid[i].size);
      rest /= grid[i].size;
    }
    for (int64_t tile = begin; tile < end; ++tile) {
      CopyAxis columns = axes_[0];
      CopyAxis rows = axes_[1];
      columns.size = std::min(width, columns.size - index[0] * width);
      rows.size = std::min(height, rows.size - index[1] * height);
      copier_(from + from_offset, to + to_offset, rows, columns);
      for (int i = 0; i < rank_; ++i) {
        advance(i, 1);
        if (index[i] < grid[i].size) break;
        advance(i, -grid[i].size);
      }
    }
  }

  int64_t cell_size_;
  const bool plain_;
  bool transposed_ = false;
  int rank_ = 0;
  Axes axes_;  // Innermost first.
  PlaneCopier copier_ = nullptr;
};

bool IsDense(const StridedView& view) {
  int64_t expected = 1;
  for (int i = view.rank() - 1; i >= 0; --i) {
    if (view.sizes[i] != 1 && view.strides[i] != expected) return false;
    expected *= view.sizes[i];
  }
  return true;
}

}  // namespace

StridedView::StridedView(std::span<const int64_t> dims)
    : sizes(dims.begin(), dims.end()), strides(dims.size()) {
  int64_t stride = 1;
  for (int i = rank() - 1; i >= 0; --i) {
    strides[i] = stride;
    stride *= sizes[i];
  }
}

void StridedView::AddAxis(int64_t size, int64_t stride) {
  sizes.push_back(size);
  strides.push_back(stride);
}

void StridedView::Narrow(int axis, int64_t begin, int64_t size, int64_t step) {
  offset += begin * strides[axis];
  sizes[axis] = size;
  strides[axis] *= step;
}

StridedView StridedView::Narrowed(int axis, int64_t begin, int64_t size, int64_t step) const {
  StridedView view = *this;
  view.Narrow(axis, begin, size, step);
  return view;
}

StridedView StridedView::Permuted(std::span<const int64_t> permutation) const {
  StridedView view;
  view.offset = offset;
  for (const int64_t axis : permutation) view.AddAxis(sizes[axis], strides[axis]);
  return view;
}

StridedView BroadcastView(const Shape& from, std::span<const int64_t> to) {
  const StridedView whole(from);
  StridedView view;
  for (const int64_t size : to) view.AddAxis(size, 0);
  for (int i = 0; i < from.rank(); ++i) {
    if (whole.sizes[i] == 1) continue;
    const int axis = i + view.rank() - from.rank();
    if (axis < 0 || to[axis] != whole.sizes[i]) {
      Fail(Code::kInvalidArgument, "Cannot broadcast the shape ", from, " to ", Shape(to));
    }
    view.strides[axis] = whole.strides[i];
  }
  return view;
}

void CopyView(ThreadPool* pool, const Tensor& from, const StridedView& source, Tensor& to,
              const StridedView& target) {
  if (std::ranges::find(source.sizes, 0) != source.sizes.end()) return;
  if (Accelerator* device = AcceleratorOf(to)) return device->CopyView(from, source, to, target);
  const auto size = static_cast<int64_t>(ElementSize(to.dtype()));
  CopyPlan(to.dtype(), source, target)
      .Run(pool, from.raw<std::byte>() + source.offset * size,
           to.mutable_raw<std::byte>() + target.offset * size);
}

void FillView(ThreadPool* pool, const Tensor& value, Tensor& to, const StridedView& target) {
  CopyView(pool, value, BroadcastView({}, target.sizes), to, target);
}

void FillTensor(ThreadPool* pool, const Tensor& value, Tensor& to) {
  FillView(pool, value, to, StridedView(to.shape()));
}

Tensor ReadView(ThreadPool* pool, const Tensor& from, const StridedView& source, Shape shape) {
  const int64_t count = shape.num_elements();
  if (count == 0) return NewTensorBeside(from, std::move(shape));
  const bool dense = IsDense(source);
  if (dense && count == from.num_elements()) return from.Reshaped(std::move(shape));
  if (dense && count * ElementSize(from.dtype()) >= kMinSharedBytes) {
    return from.Reshaped({from.num_elements()})
        .Slice(source.offset, source.offset + count)
        .Reshaped(std::move(shape));
  }
  Tensor result = NewTensorBeside(from, std::move(shape));
  if (dense && AcceleratorOf(from) == nullptr) {
    CopyElements(from, source.offset, result, 0, count);
  } else {
    CopyView(pool, from, source, result, StridedView(source.sizes));
  }
  return result;
}

Tensor ReadView(ThreadPool* pool, const Tensor& from, const StridedView& source) {
  return ReadView(pool, from, source, Shape(source.sizes));
}

}  // namespace headrace
