#include "kernels/state/scatter.h"

#include "kernels/core/dispatch.h"

namespace headrace {
namespace {

// Threads divide the positions among them by their remainder modulo this.
constexpr int64_t kLanes = 64;
// Shorter slices share cache lines, and cost no more to update than to skip.
constexpr int64_t kMinParallelSliceSize = 16;

using CombineLoop = void (*)(void* target, const void* update, int64_t size);

template <Combiner kCombiner, typename T>
T Combined(T a, T b) {
  if constexpr (kCombiner == Combiner::kAdd) {
    return T(a + b);
  } else if constexpr (kCombiner == Combiner::kSubtract) {
    return T(a - b);
  } else if constexpr (kCombiner == Combiner::kMultiply) {
    return T(a * b);
  } else if constexpr (kCombiner == Combiner::kDivide) {
    if constexpr (std::is_integral_v<T> && std::is_signed_v<T>) {
      if (b == -1) return T(-a);  // The least integer would trap.
    }
    return T(a / b);
  } else if constexpr (kCombiner == Combiner::kMin) {
    return b < a ? b : a;
  } else {
    return a < b ? b : a;
  }
}

template <Combiner kCombiner, typename T>
void Combine(void* target, const void* update, int64_t size) {
  T* __restrict const to = static_cast<T*>(target);
  const T* __restrict const from = static_cast<const T*>(update);
  for (int64_t i = 0; i < size; ++i) to[i] = Combined<kCombiner>(to[i], from[i]);
}

template <Combiner kCombiner, typename... List>
CombineLoop LoopAmong(DType dtype) {
  CombineLoop loop = nullptr;
  Dispatch<List...>(dtype, [&]<typename T>() { loop = Combine<kCombiner, T>; });
  return loop;
}

CombineLoop LoopFor(Combiner combiner, DType dtype) {
  using enum Combiner;
  switch (combiner) {
    case kAdd:
      return LoopAmong<kAdd, Numbers, Float16s, bool, std::string>(dtype);
    case kSubtract:
      return LoopAmong<kSubtract, Numbers, Float16s, bool>(dtype);
    case kMultiply:
      return LoopAmong<kMultiply, Numbers, Float16s>(dtype);
    case kDivide:
      return LoopAmong<kDivide, Numbers, Float16s>(dtype);
    case kMin:
      return LoopAmong<kMin, Reals, Float16s>(dtype);
    case kMax:
      return LoopAmong<kMax, Reals, Float16s>(dtype);
    case kAssign:
      break;
  }
  CombineLoop loop = nullptr;
  DispatchBySize(dtype, [&]<typename T>() {
    loop = [](void* target, const void* update, int64_t size) {
      std::copy_n(static_cast<const T*>(update), size, static_cast<T*>(target));
    };
  });
  return loop;
}

Tensor Repeated(const Tensor& scalar, int64_t count) {
  Tensor copies(scalar.dtype(), {count});
  DispatchBySize(scalar.dtype(), [&]<typename T>() {
    std::fill_n(copies.mutable_raw<T>(), count, *scalar.raw<T>());
  });
  return copies;
}

bool IsInteger(DType dtype) {
  return AnyType<Ints>([&]<typename T>() { return dtype == kDTypeOf<T>; });
}

void RequireUpdateShape(const Shape& updates, Shape batch, const Shape& slice) {
  batch.Append(slice);
  Require(updates == batch, "Going by the indices and the target, the updates must have shape ",
          batch, " but have shape ", updates);
}

}  // namespace

Slices LocateRows(const Shape& target, const Tensor& indices, const Shape& updates) {
  Require(target.rank() >= 1, "Cannot update the rows of a scalar");
  if (updates.rank() > 0) RequireUpdateShape(updates, indices.shape(), target.Sub(1));
  Slices slices = {.positions = indices.ToInts(), .size = target.Product(1, target.rank())};
  const int64_t rows = target.dim(0);
  for (size_t i = 0; i < slices.positions.size(); ++i) {
    const int64_t row = slices.positions[i];
    Require(0 <= row && row < rows, "indices[", i, "] = ", row, " is not in [0, ", rows, ")");
  }
  return slices;
}

Slices LocateByCoordinates(const Shape& target, const Tensor& indices, const Shape& updates,
                           bool skip_out_of_range) {
  Require(target.rank() >= 1, "Cannot scatter into a scalar");
  const Shape& shape = indices.RequireMinRank(1, "indices");
  const bool empty = shape.num_elements() == 0 && updates.num_elements() == 0;
  Require(empty || (target.num_elements() > 0 && shape.num_elements() > 0),
          "Cannot scatter updates of shape ", updates, " by indices of shape ", shape,
          " into the shape ", target, ", because one of them is empty");
  const int64_t depth = shape.rank() > 1 ? shape.dim(-1) : 1;
  Require(depth <= target.rank(), "The indices have ", depth,
          " coordinates, which is too many for the shape ", target);
  const Shape slice = target.Sub(depth);
  RequireUpdateShape(updates, shape.Sub(0, std::max(shape.rank() - 1, 1)), slice);
  if (empty) return {};

  // Each position takes the place of a coordinate that has been read.
  std::vector<int64_t> values = indices.ToInts();
  const std::span<const int64_t> dims = target.dims();
  const int64_t count = std::ssize(values) / depth;
  for (int64_t i = 0; i < count; ++i) {
    int64_t position = 0;
    for (int axis = 0; axis < depth && position != Slices::kSkipped; ++axis) {
      const int64_t coordinate = values[i * depth + axis];
      const bool in_range = 0 <= coordinate && coordinate < dims[axis];
      Require(in_range || skip_out_of_range, "Coordinate ", axis, " of indices[", i, "] is ",
              coordinate, ", which does not index into shape ", target);
      position = in_range ? position * dims[axis] + coordinate : Slices::kSkipped;
    }
    values[i] = position;
  }
  values.resize(count);
  return {.positions = std::move(values), .size = slice.num_elements()};
}

void ForEachSlice(const Call& call, const Slices& slices, int64_t element_cost,
                  absl::FunctionRef<void(int64_t update, int64_t position)> visit) {
  constexpr int64_t kElementsBetweenPolls = 1 << 24;
  const int64_t count = std::ssize(slices.positions);
  const auto visit_lanes = [&](int64_t begin, int64_t end) {
    int64_t unpolled = 0;
    for (int64_t i = 0; i < count; ++i) {
      const int64_t position = slices.positions[i];
      const int64_t lane = position % kLanes;  // Negative if the update is skipped.
      if (lane < begin || lane >= end) continue;
      visit(i, position);
      unpolled += slices.size;
      if (unpolled < kElementsBetweenPolls) continue;
      call.context().cancellation->ThrowIfCancelled();
      unpolled = 0;
    }
  };
  if (slices.size < kMinParallelSliceSize) return visit_lanes(0, kLanes);
  call.ParallelFor(kLanes, count * slices.size * element_cost / kLanes, visit_lanes);
}

void RequireNoZeros(const Tensor& divisors) {
  Dispatch<Numbers, Float16s>(divisors.dtype(), [&]<typename T>() {
    for (const T x : divisors.flat<T>()) {
      Require(Widened<T>(x) != Widened<T>(), "Division by zero: updates must not contain 0");
    }
  });
}

void Scatter(const Call& call, Combiner combiner, const Slices& slices, Tensor updates,
             Tensor& target) {
  if (slices.positions.empty() || slices.size == 0) return;
  const DType dtype = target.dtype();
  if (combiner == Combiner::kDivide && IsInteger(dtype)) RequireNoZeros(updates);
  const size_t slice_bytes = slices.size * ElementSize(dtype);
  const size_t update_stride = updates.rank() == 0 ? 0 : slice_bytes;
  if (updates.rank() == 0) {
    updates = Repeated(updates, slices.size);
  } else if (updates.buffer() != nullptr && updates.buffer() == target.buffer()) {
    updates = updates.DeepCopy();
  }
  const CombineLoop loop = LoopFor(combiner, dtype);
  auto* const to = target.mutable_raw<std::byte>();
  const auto* const from = updates.raw<std::byte>();
  ForEachSlice(call, slices, /*element_cost=*/1, [&](int64_t update, int64_t position) {
    loop(to + position * slice_bytes, from + update * update_stride, slices.size);
  });
}

}  // namespace headrace
