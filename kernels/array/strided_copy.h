// The engine behind slicing, transposing, tiling, padding and the other ops that only move
// elements. An op describes where its elements lie with views, and the engine finds the long runs
// in them, blocks transposes for the cache and spreads the work over the pool.
//
// Nothing here checks bounds: a view must lie within the tensor that it is used on. A null pool
// means the calling thread.
#pragma once

#include <cstdint>
#include <span>

#include "kernels/array/int_inputs.h"
#include "kernels/core/call.h"

namespace headrace {

// Some of a tensor's elements, arranged as an array: the one at coordinates i lies at position
// offset + sum(i[k] * strides[k]). Strides may be zero or negative.
struct StridedView {
  StridedView() = default;
  // All of a row-major array.
  explicit StridedView(std::span<const int64_t> dims);
  explicit StridedView(const Shape& shape) : StridedView(shape.dims()) {}

  int rank() const { return static_cast<int>(sizes.size()); }
  void AddAxis(int64_t size, int64_t stride);
  // Keeps the coordinates begin, begin + step, ... of one axis: `size` of them.
  void Narrow(int axis, int64_t begin, int64_t size, int64_t step = 1);
  StridedView Narrowed(int axis, int64_t begin, int64_t size, int64_t step = 1) const;
  // Axis i of the result is axis permutation[i] of this.
  StridedView Permuted(std::span<const int64_t> permutation) const;

  int64_t offset = 0;
  IntList sizes;
  IntList strides;
};

// A tensor of shape `from` seen with the sizes `to`, by NumPy's rules. Surplus leading dimensions
// of size 1 are dropped. Throws if the shapes do not suit.
StridedView BroadcastView(const Shape& from, std::span<const int64_t> to);

// Copies between views with the same sizes, of tensors with the same dtype. The target's elements
// must be distinct from each other and from the source's.
void CopyView(ThreadPool* pool, const Tensor& from, const StridedView& source, Tensor& to,
              const StridedView& target);

// Sets the target's elements, or all of them, to the first element of `value`.
void FillView(ThreadPool* pool, const Tensor& value, Tensor& to, const StridedView& target);
void FillTensor(ThreadPool* pool, const Tensor& value, Tensor& to);

// The source's elements as a tensor of `shape`, which must have as many. The result shares the
// memory of `from` if they lie there in one piece, unless that is a very small part of it.
Tensor ReadView(ThreadPool* pool, const Tensor& from, const StridedView& source, Shape shape);
// The same with the view's own sizes.
Tensor ReadView(ThreadPool* pool, const Tensor& from, const StridedView& source);

inline ThreadPool* PoolOf(const Call& call) { return &call.context().device->pool(); }

}  // namespace headrace
