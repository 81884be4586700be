// Ops that put strings together.
#include <algorithm>
#include <limits>

#include "kernels/array/int_inputs.h"
#include "kernels/core/op_table.h"
#include "kernels/text/text.h"

namespace headrace {
namespace {

constexpr int64_t kAppendCost = 30;

// piece(0) to piece(count - 1) with the separator between them, in one allocation.
template <typename Piece>
std::string Join(int64_t count, std::string_view separator, Piece piece) {
  size_t size = 0;
  for (int64_t i = 0; i < count; ++i) size += piece(i).size() + (i > 0 ? separator.size() : 0);
  std::string text;
  text.reserve(size);
  for (int64_t i = 0; i < count; ++i) {
    if (i > 0) text += separator;
    text += piece(i);
  }
  return text;
}

void StringJoinShape(Call& c) {
  Shape shape;
  for (const Tensor& input : c.inputs()) {
    if (shape.rank() == 0) shape = input.shape();
    Require(input.rank() == 0 || input.shape() == shape,
            "The inputs must be scalars or have one shape, not ", shape, " and ", input.shape());
  }
  c.Allocate(0, std::move(shape));
}

void StringJoin(Call& c) {
  const auto& separator = c.attr<std::string>("separator");
  const std::span<std::string> out = c.output<std::string>(0);
  c.ParallelFor(std::ssize(out), kAppendCost * c.num_inputs(), [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      out[i] = Join(c.num_inputs(), separator, [&](int64_t k) -> std::string_view {
        return c.inputs()[k].raw<std::string>()[c.inputs()[k].rank() == 0 ? 0 : i];
      });
    }
  });
}

// The offset of every combination of coordinates along `axes`, the first of which varies fastest.
std::vector<int64_t> Offsets(const Shape& shape, const std::vector<int>& axes) {
  std::vector<int64_t> offsets = {0};
  for (const int axis : axes) {
    const int64_t stride = shape.Product(axis + 1, shape.rank());
    const size_t known = offsets.size();
    offsets.resize(known * shape.dim(axis));
    for (size_t i = known; i < offsets.size(); ++i) offsets[i] = offsets[i - known] + stride;
  }
  return offsets;
}

void ReduceJoin(Call& c) {
  const Shape& shape = c.input(0).shape();
  std::vector<int> joined;
  for (const int32_t given : c.input<int32_t>(1)) {
    if (given < -shape.rank() || given >= shape.rank()) {
      Fail(Code::kOutOfRange, "Cannot join along axis ", given, " of the shape ", shape);
    }
    const int axis = shape.Axis(given);
    Require(std::ranges::count(joined, axis) == 0, "reduction_indices names axis ", axis, " twice");
    joined.push_back(axis);
  }
  std::vector<int> kept;
  Shape result;
  for (int axis = 0; axis < shape.rank(); ++axis) {
    if (std::ranges::count(joined, axis) == 0) {
      kept.insert(kept.begin(), axis);
      result.Append(shape.dim(axis));
    } else if (c.attr<bool>("keep_dims")) {
      result.Append(1);
    }
  }
  const std::span<std::string> out = c.Allocate<std::string>(0, std::move(result));
  if (shape.num_elements() == 0) return;

  const std::vector<int64_t> starts = Offsets(shape, kept);
  const std::vector<int64_t> steps = Offsets(shape, joined);
  const std::span<const std::string> in = c.input<std::string>(0);
  const auto& separator = c.attr<std::string>("separator");
  c.ParallelFor(std::ssize(out), kAppendCost * std::ssize(steps), [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      out[i] = Join(std::ssize(steps), separator,
                    [&](int64_t k) -> std::string_view { return in[starts[i] + steps[k]]; });
    }
  });
}

void UnsortedSegmentJoin(Call& c) {
  const Shape& shape = c.input(0).shape();
  const Tensor& ids = c.input(1);
  Require(ids.rank() <= shape.rank() && shape.Sub(0, ids.rank()) == ids.shape(), "The shape ",
          shape, " does not start with that of segment_ids, ", ids.shape());
  const int64_t count = c.ScalarInt(2);
  Shape result = shape.Sub(ids.rank());
  const int64_t width = result.num_elements();
  result.Insert(0, count);
  const std::span<std::string> out = c.Allocate<std::string>(0, std::move(result));

  const auto& separator = c.attr<std::string>("separator");
  const std::string* piece = c.input(0).raw<std::string>();
  std::vector<bool> begun(out.size());
  for (const int64_t id : ids.ToInts()) {
    Require(0 <= id && id < count, "The segment id ", id, " is not in [0, ", count, ")");
    for (int64_t i = id * width; i < (id + 1) * width; ++i) {
      if (begun[i]) out[i] += separator;
      out[i] += *piece++;
      begun[i] = true;
    }
  }
}

// Each n-gram of a sequence after it has been padded at both ends.
class StringNGrams final : public Kernel {
 public:
  explicit StringNGrams(const NodeInfo& node)
      : separator_(node.attr<std::string>("separator")),
        left_pad_(node.attr<std::string>("left_pad")),
        right_pad_(node.attr<std::string>("right_pad")),
        widths_(node.attr<std::vector<int64_t>>("ngram_widths")),
        pad_width_(node.attr<int64_t>("pad_width")),
        preserve_short_(node.attr<bool>("preserve_short_sequences")) {
    for (const int64_t width : widths_) {
      Require(0 < width && width <= kMaxWidth, "The n-gram width ", width, " is out of range");
    }
    Require(pad_width_ <= kMaxWidth, "The pad width ", pad_width_, " is out of range");
  }

  void Compute(Call& c) override {
    const std::span<const std::string> data = c.input<std::string>(0);
    std::vector<int64_t> splits = c.input(1).ToInts();
    Require(data.empty() || !splits.empty(), "data_splits must not be empty");
    Require(splits.empty() || (splits.front() == 0 && splits.back() == std::ssize(data) &&
                               std::ranges::is_sorted(splits)),
            "data_splits must rise from 0 to the number of strings, ", data.size());
    std::vector<std::string> ngrams;
    std::vector<int64_t> ends(splits.size());
    for (size_t row = 1; row < splits.size() && !data.empty(); ++row) {
      AppendRow(c, data.subspan(splits[row - 1], splits[row] - splits[row - 1]), ngrams);
      ends[row] = std::ssize(ngrams);
    }
    std::ranges::move(ngrams, c.Allocate<std::string>(0, {std::ssize(ngrams)}).begin());
    c.set_output(1, MakeIntTensor(c.output_type(1), c.input(1).shape(), ends));
  }

 private:
  static constexpr int64_t kMaxWidth = std::numeric_limits<int32_t>::max();

  void AppendRow(const Call& c, std::span<const std::string> row,
                 std::vector<std::string>& ngrams) const {
    const size_t before = ngrams.size();
    for (const int64_t width : widths_) {
      const int64_t pad = std::min(pad_width_ < 0 ? width : pad_width_, width - 1);
      for (int64_t first = -pad; first + width <= std::ssize(row) + pad; ++first) {
        c.context().cancellation->ThrowIfCancelled();
        ngrams.push_back(NGram(row, first, width));
      }
    }
    if (preserve_short_ && ngrams.size() == before && !row.empty()) {
      Require(pad_width_ >= 0, "A short sequence cannot be kept with a negative pad_width");
      ngrams.push_back(NGram(row, -pad_width_, std::ssize(row) + 2 * pad_width_));
    }
  }

  std::string NGram(std::span<const std::string> row, int64_t first, int64_t width) const {
    return Join(width, separator_, [&](int64_t i) -> std::string_view {
      if (first + i < 0) return left_pad_;
      return first + i < std::ssize(row) ? row[first + i] : right_pad_;
    });
  }

  const std::string separator_;
  const std::string left_pad_;
  const std::string right_pad_;
  const std::vector<int64_t> widths_;
  const int64_t pad_width_;  // Negative for as much as each n-gram can hold.
  const bool preserve_short_;
};

}  // namespace

void DefineJoinOps(OpTable& ops) {
  ops.Define(
         "StringJoin(inputs: N*string) -> (output: string); N: int >= 0; separator: string = ''")
      .Shape(StringJoinShape)
      .Cpu(StringJoin);
  ops.Define(
         "ReduceJoin(inputs: string, reduction_indices: int32) -> (output: string); "
         "keep_dims: bool = false; separator: string = ''")
      .Cpu(ReduceJoin);
  ops.Define(
         "UnsortedSegmentJoin(inputs: string, segment_ids: Tindices, num_segments: Tnumsegments) "
         "-> (output: string); separator: string = ''; Tindices: {index}; "
         "Tnumsegments: {index} = int32")
      .Cpu(UnsortedSegmentJoin);
  ops.Define(
         "StringNGrams(data: string, data_splits: Tsplits) -> (ngrams: string, "
         "ngrams_splits: Tsplits); separator: string; ngram_widths: list(int) >= 0; "
         "left_pad: string; right_pad: string; pad_width: int; preserve_short_sequences: bool; "
         "Tsplits: {index} = int64")
      .CpuClass<StringNGrams>();
}

}  // namespace headrace
