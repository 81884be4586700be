#include "kernels/math/elementwise.h"

#include <algorithm>
#include <utility>

#include "kernels/math/broadcast.h"

namespace headrace {
namespace {

constexpr int kMaxOperands = std::tuple_size_v<Operands>;
// Elements. Stretched operands are written out this many at a time, so that they stay in cache.
constexpr int64_t kBlock = 512;
constexpr int64_t kBlocksBetweenPolls = 128;
// Shorter rows are not worth a call each.
constexpr int64_t kMinRow = 16;

using Offsets = std::array<int64_t, kMaxOperands>;

// The output's dimensions, innermost first, with those of size 1 dropped and with neighbours merged
// where every operand treats them alike. The output must not be empty.
class Layout {
 public:
  Layout(const Operands& operands, const Shape& out) {
    Offsets extents = {1, 1, 1};
    for (int back = 1; back <= out.rank(); ++back) {
      const int64_t size = out.dim(-back);
      if (size == 1) continue;
      Dimension next = {size, {}, 0};
      for (int k = 0; k < kMaxOperands && operands[k] != nullptr; ++k) {
        const Shape& shape = operands[k]->shape();
        if (shape.num_elements() == out.num_elements() ||
            (back <= shape.rank() && shape.dim(-back) != 1)) {
          next.strides[k] = extents[k];
          extents[k] *= size;
        } else {
          next.stretched |= 1U << k;
        }
      }
      if (rank_ > 0 && dims_[rank_ - 1].stretched == next.stretched) {
        dims_[rank_ - 1].size *= size;
      } else {
        dims_[rank_++] = next;
      }
    }
    while (rank_ < 2) dims_[rank_++] = {1, {}, 0};
  }

  int64_t row_length() const { return dims_[0].size; }
  // A bit for each operand that has one value for a whole row.
  unsigned repeated() const { return dims_[0].stretched; }

  // Calls body(operand offsets, output offset, count) for each row, or part of one, in the range.
  template <typename Body>
  void ForEachRow(int64_t begin, int64_t end, Body body) const {
    std::array<int64_t, kMaxRank> index;
    Offsets offsets = {};
    int64_t rest = begin;
    for (int d = 0; d < rank_; ++d) {
      index[d] = rest < dims_[d].size ? rest : rest % dims_[d].size;
      rest = rest < dims_[d].size ? 0 : rest / dims_[d].size;
      Advance(offsets, dims_[d], index[d]);
    }
    const int64_t length = row_length();
    const Dimension rows = dims_[1];
    int64_t column = index[0], row = index[1];
    while (begin < end) {
      const int64_t count = std::min(length - column, end - begin);
      body(offsets, begin, count);
      begin += count;
      if (column != 0) Advance(offsets, dims_[0], -std::exchange(column, 0));
      Advance(offsets, rows, 1);
      if (++row < rows.size) continue;
      Advance(offsets, rows, -std::exchange(row, 0));
      for (int d = 2; d < rank_; ++d) {
        Advance(offsets, dims_[d], 1);
        if (++index[d] < dims_[d].size) break;
        Advance(offsets, dims_[d], -std::exchange(index[d], 0));
      }
    }
  }

 private:
  static constexpr int kMaxRank = 63;  // Each size is at least 2, and their product is an int64_t.

  struct Dimension {
    int64_t size;
    Offsets strides;
    unsigned stretched;
  };

  static void Advance(Offsets& offsets, const Dimension& dim, int64_t steps) {
    offsets = {offsets[0] + steps * dim.strides[0], offsets[1] + steps * dim.strides[1],
               offsets[2] + steps * dim.strides[2]};
  }

  std::array<Dimension, kMaxRank> dims_;
  int rank_ = 0;
};

// One run of a loop over tensors that are large or need broadcasting.
class Sweep {
 public:
  Sweep(Loop loop, const Operands& operands, Tensor& out)
      : loop_(loop),
        operands_(operands),
        layout_(operands, out.shape()),
        total_(out.num_elements()),
        out_(out.mutable_raw<std::byte>()),
        out_size_(ElementSize(out.dtype())) {
    bool plain = true;
    for (int k = 0; k < kMaxOperands && operands[k] != nullptr; ++k) {
      data_[k] = operands[k]->raw<std::byte>();
      sizes_[k] = ElementSize(operands[k]->dtype());
      plain &= IsPlain(operands[k]->dtype());
    }
    by_rows_ = !plain || ((layout_.row_length() >= kMinRow || total_ <= 4 * layout_.row_length()) &&
                          (loop.takes_repeats || layout_.repeated() == 0));
  }

  void Run(int64_t begin, int64_t end) const {
    if (!by_rows_) return RunBlocks(begin, end);
    layout_.ForEachRow(begin, end, [this](const Offsets& at, int64_t position, int64_t count) {
      loop_.run(Address(0, at[0]), Address(1, at[1]), Address(2, at[2]),
                out_ + position * out_size_, count, layout_.repeated());
    });
  }

 private:
  const std::byte* Address(int k, int64_t offset) const { return data_[k] + offset * sizes_[k]; }

  void RunBlocks(int64_t begin, int64_t end) const {
    alignas(64) std::byte copies[kMaxOperands][kBlock * sizeof(Complex128)];
    for (int64_t at = begin; at < end; at += kBlock) {
      const int64_t count = std::min(kBlock, end - at);
      std::array<const void*, kMaxOperands> data = {};
      for (int k = 0; k < kMaxOperands && operands_[k] != nullptr; ++k) {
        const int64_t elements = operands_[k]->num_elements();
        data[k] = elements == total_ ? Address(k, at) : copies[k];
        if (elements != total_ && (elements != 1 || at == begin)) Stretch(k, at, count, copies[k]);
      }
      loop_.run(data[0], data[1], data[2], out_ + at * out_size_, count, 0);
    }
  }

  // Writes out the values that operand k has at `count` positions of the output.
  void Stretch(int k, int64_t begin, int64_t count, void* to) const {
    DispatchBySize(operands_[k]->dtype(), [&]<typename T>() {
      if constexpr (std::is_trivially_copyable_v<T>) {
        const T* from = operands_[k]->raw<T>();
        const bool repeated = (layout_.repeated() >> k & 1) != 0;
        layout_.ForEachRow(begin, begin + count,
                           [=](const Offsets& offsets, int64_t position, int64_t n) {
                             const int64_t at = offsets[k];
                             T* row = static_cast<T*>(to) + (position - begin);
                             if (repeated) {
                               const T value = from[at];
#pragma omp simd
                               for (int64_t i = 0; i < n; ++i) row[i] = value;
                             } else {
#pragma omp simd
                               for (int64_t i = 0; i < n; ++i) row[i] = from[at + i];
                             }
                           });
      }
    });
  }

  const Loop loop_;
  const Operands& operands_;
  const Layout layout_;
  const int64_t total_;
  std::byte* const out_;
  const int64_t out_size_;
  std::array<const std::byte*, kMaxOperands> data_ = {};
  Offsets sizes_ = {};
  bool by_rows_;
};

[[gnu::noinline]] void RunSweep(const Call& c, Loop loop, const Operands& operands, Tensor& out) {
  const int64_t total = out.num_elements();
  if (total == 0) return;
  const Sweep sweep(loop, operands, out);
  if (total <= kBlock) return sweep.Run(0, total);
  c.ParallelFor((total + kBlock - 1) / kBlock, kBlock * loop.cost / 4,
                [&](int64_t begin, int64_t end) {
                  for (int64_t block = begin; block < end; block += kBlocksBetweenPolls) {
                    c.context().cancellation->ThrowIfCancelled();
                    const int64_t last = std::min(end, block + kBlocksBetweenPolls);
                    sweep.Run(block * kBlock, std::min(total, last * kBlock));
                  }
                });
}

// Gives output 0 the shape of `like`, which is input 0 or 1.
void AllocateLike(Call& c, const Tensor& like) {
  // Copying a value that lives inline is the quickest way to make another.
  if (like.buffer() == nullptr && like.dtype() == c.output_type(0)) {
    c.output(0) = like;
    return;
  }
  c.AllocateReusing(0, like.shape(), {0, 1});
}

template <typename Function>
Loop NumericLoop(DType dtype) {
  Loop loop;
  Dispatch<double, Ints, Float16s, Complexes>(dtype,
                                              [&]<typename T>() { loop = kLoop<Function, T>; });
  return loop;
}

void BroadcastShape(Call& c) {
  const Tensor &x = c.input(0), &y = c.input(1);
  if (y.rank() == 0 || x.shape() == y.shape()) return AllocateLike(c, x);
  if (x.rank() == 0) return AllocateLike(c, y);
  c.AllocateReusing(0, BroadcastShapes(x.shape(), y.shape()), {0, 1});
}

void PairwiseShape(Call& c) {
  const Shape &x = c.input(0).shape(), &y = c.input(1).shape();
  Require(x == y, "Both inputs must have the same shape, but they have ", x, " and ", y);
  AllocateLike(c, c.input(0));
}

void SameCountShape(Call& c) {
  const Shape &x = c.input(0).shape(), &y = c.input(1).shape();
  Require(x.num_elements() == y.num_elements(),
          "Both inputs must have equally many elements, but their shapes are ", x, " and ", y);
  AllocateLike(c, c.input(0));
}

}  // namespace

constexpr ShapeRule kBroadcast = {"broadcast", BroadcastShape};
constexpr ShapeRule kPairwise = {"all_same", PairwiseShape};
constexpr ShapeRule kSameCount = {"same", SameCountShape};

void RunLoop(const Call& c, Loop loop, const Operands& operands, Tensor& out) {
  const int64_t n = out.num_elements();
  if (n > kBlock) return RunSweep(c, loop, operands, out);
  std::array<const void*, kMaxOperands> data = {};
  alignas(16) uint32_t copies[kMaxOperands][kMinRow];
  unsigned repeated = 0;
  for (int k = 0; k < kMaxOperands && operands[k] != nullptr; ++k) {
    const Tensor& operand = *operands[k];
    data[k] = operand.data();
    if (operand.num_elements() == n) continue;
    if (operand.num_elements() != 1) return RunSweep(c, loop, operands, out);
    if (loop.takes_repeats) {
      repeated |= 1U << k;
    } else if (n <= kMinRow && ElementSize(operand.dtype()) == sizeof(uint32_t)) {
      std::fill_n(copies[k], kMinRow, *operand.raw<uint32_t>());
      data[k] = copies[k];
    } else {
      return RunSweep(c, loop, operands, out);
    }
  }
  loop.run(data[0], data[1], data[2], out.mutable_data(), n, repeated);
}

void RunLoop(Call& c, Loop loop) {
  const int count = c.num_inputs();
  const Tensor &x = c.input(0), &last = c.input(count - 1);
  Tensor& out = c.output(0);
  const int64_t n = out.num_elements();
  // Loop counters and other small values of one shape are most of the calls.
  if (count <= 2 && n <= kBlock && x.num_elements() == n && last.num_elements() == n) {
    return loop.run(x.data(), last.data(), nullptr, out.mutable_data(), n, 0);
  }
  RunLoop(c, loop, {&x, count > 1 ? &c.input(1) : nullptr, count > 2 ? &last : nullptr}, out);
}

Loop AddLoop(DType dtype) {
  return dtype == DType::kFloat ? BestVectorLoops().add : NumericLoop<decltype(kPlus)>(dtype);
}

Loop SubtractLoop(DType dtype) {
  return dtype == DType::kFloat ? BestVectorLoops().subtract : NumericLoop<decltype(kMinus)>(dtype);
}

}  // namespace headrace
