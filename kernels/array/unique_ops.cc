// Ops that find equal elements. As with ==, the two zeros are equal and a NaN equals nothing.

#include <bit>
#include <cmath>

#include "absl/container/flat_hash_map.h"
#include "kernels/array/concat.h"
#include "kernels/array/gather.h"
#include "kernels/array/op_groups.h"
#include "kernels/array/strided_copy.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

// Numbers the distinct keys 0, 1, ... in the order in which they first appear.
template <typename Key>
std::vector<int64_t> LabelKeys(const std::vector<Key>& keys) {
  absl::flat_hash_map<Key, int64_t> seen;
  seen.reserve(keys.size());
  std::vector<int64_t> labels(keys.size());
  for (size_t i = 0; i < keys.size(); ++i) {
    labels[i] = seen.try_emplace(keys[i], std::ssize(seen)).first->second;
  }
  return labels;
}

std::vector<int64_t> LabelElements(const Tensor& x) {
  if (x.dtype() == DType::kString) {
    const std::span<const std::string> strings = x.flat<std::string>();
    return LabelKeys(std::vector<std::string_view>(strings.begin(), strings.end()));
  }
  std::vector<uint64_t> keys(x.num_elements());
  Dispatch<Reals, Float16s, bool>(x.dtype(), [&]<typename T>() {
    const T* values = x.raw<T>();
    for (size_t i = 0; i < keys.size(); ++i) {
      if constexpr (std::is_integral_v<T>) {
        keys[i] = values[i];
      } else {
        constexpr uint64_t kNanBits = 0x7FF8'0000'0000'0000;
        const double value = static_cast<Widened<T>>(values[i]);
        keys[i] = std::isnan(value) ? kNanBits | i : std::bit_cast<uint64_t>(value + 0.0);
      }
    }
  });
  return LabelKeys(keys);
}

// The same for the slices along `axis`, which are equal if their elements' labels are.
std::vector<int64_t> LabelSlices(const Call& c, const Tensor& x, int axis) {
  const int64_t count = x.dim(axis);
  if (x.num_elements() == count) return LabelElements(x);
  if (x.num_elements() == 0) return Tensor::Zeros(DType::kInt64, {count}).ToInts();
  const StridedView blocks(
      Shape{x.shape().Product(0, axis), count, x.shape().Product(axis + 1, x.rank())});
  const std::vector<int64_t> labels =
      LabelElements(ReadView(PoolOf(c), x, blocks.Permuted(IntList{1, 0, 2})));
  const size_t bytes = labels.size() / count * sizeof(int64_t);
  std::vector<std::string_view> rows(count);
  for (int64_t i = 0; i < count; ++i) {
    rows[i] = {reinterpret_cast<const char*>(labels.data()) + i * bytes, bytes};
  }
  return LabelKeys(rows);
}

void Unique(Call& c) {
  const Tensor& x = c.input(0);
  const IntList axes = c.num_inputs() > 1 ? ReadIntVector(c.input(1), "axis") : IntList();
  Require(axes.size() <= 1, "axis must have at most one element but has ", axes.size());
  if (axes.empty()) x.RequireRank(1, "x");
  const int axis = axes.empty() ? 0 : x.shape().Axis(axes[0]);
  const std::vector<int64_t> labels = LabelSlices(c, x, axis);
  std::vector<int64_t> firsts;
  std::vector<int64_t> counts;
  for (int64_t i = 0; i < std::ssize(labels); ++i) {
    if (labels[i] == std::ssize(firsts)) {
      firsts.push_back(i);
      counts.push_back(0);
    }
    ++counts[labels[i]];
  }
  c.set_output(0, Gather(c, x, Tensor::Vector(firsts), axis, 0));
  c.set_output(1, MakeIntVector(c.output_type(1), labels));
  if (c.num_outputs() > 2) c.set_output(2, MakeIntVector(c.output_type(2), counts));
}

void ListDiff(Call& c) {
  const int64_t size = c.input(0).RequireRank(1, "x").dim(0);
  c.input(1).RequireRank(1, "y");
  const std::vector<int64_t> labels = LabelElements(Concat(c.inputs(), 0));
  std::vector<bool> in_y(labels.size());
  for (size_t i = size; i < labels.size(); ++i) in_y[labels[i]] = true;
  std::vector<int64_t> kept;
  for (int64_t i = 0; i < size; ++i) {
    if (!in_y[labels[i]]) kept.push_back(i);
  }
  c.set_output(0, Gather(c, c.input(0), Tensor::Vector(kept), 0, 0));
  c.set_output(1, MakeIntVector(c.output_type(1), kept));
}

using Comparable = Types<Reals, Float16s, bool, std::string>;

}  // namespace

void DefineUniqueOps(OpTable& ops) {
  ops.Define("Unique(x: T) -> (y: T, idx: out_idx); T: type; out_idx: {index} = int32")
      .CpuFor<Comparable>(Unique);
  ops.Define(
         "UniqueV2(x: T, axis: Taxis) -> (y: T, idx: out_idx); T: type; "
         "Taxis: {index} = int64; out_idx: {index} = int32")
      .CpuFor<Comparable>(Unique);
  ops.Define(
         "UniqueWithCounts(x: T) -> (y: T, idx: out_idx, count: out_idx); T: type; "
         "out_idx: {index} = int32")
      .CpuFor<Comparable>(Unique);
  ops.Define(
         "UniqueWithCountsV2(x: T, axis: Taxis) -> (y: T, idx: out_idx, count: out_idx); "
         "T: type; Taxis: {index} = int64; out_idx: {index} = int32")
      .CpuFor<Comparable>(Unique);
  ops.Define("ListDiff(x: T, y: T) -> (out: T, idx: out_idx); T: type; out_idx: {index} = int32")
      .CpuFor<Comparable>(ListDiff);
}

}  // namespace headrace
