// Reductions of the rows that share a segment id. Each segment takes its rows in order, so results
// do not depend on the number of threads.

#include <limits>

#include "kernels/array/op_groups.h"
#include "kernels/array/strided_copy.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

// Each thread scans all the ids for its own segments, which pays only if rows are this wide.
constexpr int64_t kMinParallelWidth = 16;

template <typename T>
T Highest() {
  if constexpr (std::is_same_v<T, Half>) {
    return T(65504.0F);
  } else if constexpr (std::is_same_v<T, BFloat16>) {
    return T(0x1.FEp127F);
  } else {
    return std::numeric_limits<T>::max();
  }
}

template <typename T>
T Lowest() {
  if constexpr (std::is_integral_v<T>) {
    return std::numeric_limits<T>::min();
  } else {
    return T(-Highest<T>());
  }
}

struct Sum {
  template <typename T>
  static T Initial() {
    return T(0);
  }
  template <typename T>
  static T Apply(T total, T x) {
    return total + x;
  }
};

struct Product {
  template <typename T>
  static T Initial() {
    return T(1);
  }
  template <typename T>
  static T Apply(T total, T x) {
    return total * x;
  }
};

struct Maximum {
  template <typename T>
  static T Initial() {
    return Lowest<T>();
  }
  template <typename T>
  static T Apply(T best, T x) {
    return x < best ? best : x;
  }
};

struct Minimum {
  template <typename T>
  static T Initial() {
    return Highest<T>();
  }
  template <typename T>
  static T Apply(T best, T x) {
    return x > best ? best : x;
  }
};

// Folds `count` rows of `width` elements into one.
using RowReducer = void (*)(const void* rows, int64_t count, int64_t width, void* total);

template <typename Op, typename T>
void ReduceRows(const void* __restrict rows, int64_t count, int64_t width, void* __restrict total) {
  // The compiler vectorizes loops of a fixed length.
  constexpr int64_t kBlock = 32 / sizeof(T);
  T* const out = static_cast<T*>(total);
  for (int64_t row = 0; row < count; ++row) {
    const T* const in = static_cast<const T*>(rows) + row * width;
    int64_t i = 0;
    if constexpr (std::is_floating_point_v<T>) {
      for (; i + kBlock <= width; i += kBlock) {
        for (int64_t k = 0; k < kBlock; ++k) out[i + k] = Op::Apply(out[i + k], in[i + k]);
      }
    }
    for (; i < width; ++i) out[i] = Op::Apply(out[i], in[i]);
  }
}

// Validates the inputs of an op that takes num_segments, and allocates its output.
void UnsortedShape(Call& c) {
  const Shape& data = c.input(0).shape();
  const Shape& ids = c.input(1).shape();
  const int64_t segments = c.ScalarInt(2);
  Require(segments >= 0, "num_segments must not be negative but is ", segments);
  Require(data.rank() >= ids.rank() && data.Sub(0, ids.rank()) == ids, "The shape of the data, ",
          data, ", must start with that of segment_ids, ", ids);
  Shape shape = data.Sub(ids.rank());
  shape.Insert(0, segments);
  c.Allocate(0, std::move(shape));
}

// Rows with a negative id are left out.
void ReduceUnsorted(Call& c, RowReducer reduce, const Tensor& initial) {
  const Tensor& data = c.input(0);
  Tensor& output = c.output(0);
  FillTensor(PoolOf(c), initial, output);
  if (data.num_elements() == 0) return;
  const Tensor wide = WidenToInt64(c.input(1));
  const std::span<const int64_t> ids = wide.flat<int64_t>();
  const int64_t segments = output.dim(0);
  for (int64_t i = 0; i < std::ssize(ids); ++i) {
    if (ids[i] >= segments) {
      Fail(Code::kInvalidArgument, "segment_ids", CoordinatesOf(i, wide.shape()), " = ", ids[i],
           " is out of range [0, ", segments, ")");
    }
  }
  if (segments == 0) return;
  const int64_t width = data.num_elements() / std::ssize(ids);
  const int64_t row_bytes = width * ElementSize(data.dtype());
  const auto* const from = data.raw<std::byte>();
  auto* const to = output.mutable_raw<std::byte>();
  const int64_t cost = width < kMinParallelWidth ? 0 : data.num_elements() / segments;
  c.ParallelFor(segments, cost, [&](int64_t begin, int64_t end) {
    for (int64_t i = 0; i < std::ssize(ids); ++i) {
      const int64_t id = ids[i];
      if (begin <= id && id < end) reduce(from + i * row_bytes, 1, width, to + id * row_bytes);
    }
  });
}

// Consecutive rows with one id.
struct Run {
  int64_t id;
  int64_t first;
  int64_t count;
};

std::vector<Run> SortedRuns(const Tensor& data, const Tensor& segment_ids) {
  segment_ids.RequireRank(1, "segment_ids");
  Require(data.rank() >= 1 && data.dim(0) == segment_ids.dim(0), "There are ", segment_ids.dim(0),
          " segment ids for data of shape ", data.shape());
  const Tensor ids = WidenToInt64(segment_ids);
  std::vector<Run> runs;
  for (int64_t i = 0; i < ids.num_elements(); ++i) {
    const int64_t id = ids.raw<int64_t>()[i];
    Require(id >= 0, "segment_ids[", i, "] = ", id, " is negative");
    if (runs.empty() || id > runs.back().id) runs.push_back({id, i, 0});
    Require(id == runs.back().id, "segment_ids must be sorted, but ", id, " follows ",
            runs.back().id);
    ++runs.back().count;
  }
  return runs;
}

// Turns a total of `count` rows into the result.
using RowFinisher = void (*)(void* total, int64_t count, int64_t width);

template <typename T>
void DivideRow(void* total, int64_t count, int64_t width) {
  for (T& x : std::span(static_cast<T*>(total), width)) {
    if constexpr (kIsComplex<T>) {
      x /= static_cast<typename T::value_type>(count);
    } else {
      x = static_cast<T>(x / static_cast<std::common_type_t<T, int64_t>>(count));
    }
  }
}

// Segments without rows get the value `empty`.
void ReduceSorted(Call& c, RowReducer reduce, const Tensor& empty, RowFinisher finish = nullptr) {
  const Tensor& data = c.input(0);
  const std::vector<Run> runs = SortedRuns(data, c.input(1));
  Shape shape = data.shape();
  shape.set_dim(0, runs.empty() ? 0 : AddSizes(runs.back().id, 1));
  Tensor& output = c.Allocate(0, std::move(shape));
  if (output.num_elements() == 0) return;
  const int64_t count = std::ssize(runs);
  if (count < output.dim(0)) FillTensor(PoolOf(c), empty, output);
  const int64_t width = data.shape().Product(1, data.rank());
  const int64_t row_bytes = width * ElementSize(data.dtype());
  c.ParallelFor(count, data.num_elements() / count, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      const std::byte* rows = data.raw<std::byte>() + runs[i].first * row_bytes;
      std::byte* total = output.mutable_raw<std::byte>() + runs[i].id * row_bytes;
      std::memcpy(total, rows, row_bytes);
      reduce(rows + row_bytes, runs[i].count - 1, width, total);
      if (finish != nullptr) finish(total, runs[i].count, width);
    }
  });
}

template <typename Op, typename List>
void DefineUnsorted(OpBuilder op) {
  op.Shape(UnsortedShape).Float16ViaFloat().Cpu<List>([]<typename T>(Call& c) {
    ReduceUnsorted(c, ReduceRows<Op, T>, Tensor::Scalar(Op::template Initial<T>()));
  });
}

template <typename Op, typename List, int kEmpty = 0>
void DefineSorted(OpBuilder op) {
  op.Float16ViaFloat().Cpu<List>(
      []<typename T>(Call& c) { ReduceSorted(c, ReduceRows<Op, T>, Tensor::Scalar(T(kEmpty))); });
}

// The extremes of the 16-bit floats are not those of float, so these have kernels of their own.
using Ordered = Types<Reals, Float16s>;

void DefineSortedOps(OpTable& ops) {
  DefineSorted<Sum, Numbers>(
      ops.Define("SegmentSum(data: T, segment_ids: Tindices) -> (output: T); T: {number}; "
                 "Tindices: {index}"));
  DefineSorted<Product, Numbers, 1>(
      ops.Define("SegmentProd(data: T, segment_ids: Tindices) -> (output: T); T: {number}; "
                 "Tindices: {index}"));
  DefineSorted<Maximum, Reals>(
      ops.Define("SegmentMax(data: T, segment_ids: Tindices) -> (output: T); T: {real}; "
                 "Tindices: {index}"));
  DefineSorted<Minimum, Reals>(
      ops.Define("SegmentMin(data: T, segment_ids: Tindices) -> (output: T); T: {real}; "
                 "Tindices: {index}"));
  ops.Define(
         "SegmentMean(data: T, segment_ids: Tindices) -> (output: T); T: {number}; "
         "Tindices: {index}")
      .Float16ViaFloat()
      .Cpu<Numbers>([]<typename T>(Call& c) {
        ReduceSorted(c, ReduceRows<Sum, T>, Tensor::Scalar(T(0)), DivideRow<T>);
      });
  // These promise sorted ids, but otherwise behave as the unsorted ops do.
  DefineUnsorted<Sum, Numbers>(
      ops.Define("SegmentSumV2(data: T, segment_ids: Tindices, num_segments: Tnumsegments) "
                 "-> (output: T); T: {number}; Tindices: {index}; Tnumsegments: {index} = int32"));
  DefineUnsorted<Product, Numbers>(
      ops.Define("SegmentProdV2(data: T, segment_ids: Tindices, num_segments: Tnumsegments) "
                 "-> (output: T); T: {number}; Tindices: {index}; Tnumsegments: {index} = int32"));
  DefineUnsorted<Maximum, Ordered>(
      ops.Define("SegmentMaxV2(data: T, segment_ids: Tindices, num_segments: Tnumsegments) "
                 "-> (output: T); T: {real}; Tindices: {index}; Tnumsegments: {index} = int32"));
  DefineUnsorted<Minimum, Ordered>(
      ops.Define("SegmentMinV2(data: T, segment_ids: Tindices, num_segments: Tnumsegments) "
                 "-> (output: T); T: {real}; Tindices: {index}; Tnumsegments: {index} = int32"));
}

}  // namespace

void DefineDenseSegmentOps(OpTable& ops) {
  DefineSortedOps(ops);
  DefineUnsorted<Sum, Numbers>(ops.Define(
      "UnsortedSegmentSum(data: T, segment_ids: Tindices, num_segments: Tnumsegments) "
      "-> (output: T); T: {number}; Tindices: {index, int16}; Tnumsegments: {index} = int32"));
  DefineUnsorted<Product, Numbers>(
      ops.Define("UnsortedSegmentProd(data: T, segment_ids: Tindices, num_segments: Tnumsegments) "
                 "-> (output: T); T: {number}; Tindices: {index}; Tnumsegments: {index} = int32"));
  DefineUnsorted<Maximum, Ordered>(
      ops.Define("UnsortedSegmentMax(data: T, segment_ids: Tindices, num_segments: Tnumsegments) "
                 "-> (output: T); T: {real}; Tindices: {index}; Tnumsegments: {index} = int32"));
  DefineUnsorted<Minimum, Ordered>(
      ops.Define("UnsortedSegmentMin(data: T, segment_ids: Tindices, num_segments: Tnumsegments) "
                 "-> (output: T); T: {real}; Tindices: {index}; Tnumsegments: {index} = int32"));
}

}  // namespace headrace
