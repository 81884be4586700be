#include <algorithm>

#include "client/cpp/shape_call.h"

namespace headrace::client {
namespace {

int64_t AddSizes(int64_t a, int64_t b) { return a == kUnknown || b == kUnknown ? kUnknown : a + b; }

// `shape` with `size` at that axis of the result.
PartialShape Inserted(const PartialShape& shape, int64_t axis, int64_t size) {
  if (!shape.has_rank()) return shape;
  Dims dims = shape.dims();
  dims.insert(dims.begin() + ToAxis(axis, shape.rank() + 1), size);
  return PartialShape(dims);
}

void Reshape(const ShapeCall& c) {
  // The kernel takes a scalar as a vector of one.
  if (c.shape(1).rank() == 0) return c.SetAll(OfRank(1));
  const PartialShape wanted = ReadAsShape(c.inputs[1], /*allow_unknown=*/true);
  c.SetAll(wanted);
  if (!c.inputs[1].constant.valid()) return;
  Dims dims = wanted.dims(), others = dims;
  const size_t num_open = std::erase(others, kUnknown);
  Require(num_open <= 1, "The shape ", wanted, " may have only one -1");
  if (!c.shape(0).is_complete()) return;
  const int64_t count = c.shape(0).ToShape().num_elements();
  const int64_t product = Shape(others).num_elements();
  Require(num_open == 0 || product == 0 ? count == product : count % product == 0,
          "A tensor of shape ", c.shape(0), " cannot take the shape ", wanted);
  if (product != 0) std::ranges::replace(dims, kUnknown, count / product);
  c.SetAll(dims);
}

void Transpose(const ShapeCall& c) {
  const int64_t rank = MergeSizes(c.shape(0).rank(), LengthOf(c.inputs[1]));
  std::optional<Dims> dims = KnownInts(c.inputs[1]);
  if (!dims) return c.SetAll(OfRank(rank));
  const Dims input = WithRank(c.shape(0), rank);
  for (int64_t& entry : *dims) entry = input[ToAxis(entry, rank)];
  c.SetAll(*dims);
}

void ExpandDims(const ShapeCall& c) {
  if (const auto axis = KnownInt(c.inputs[1])) c.SetAll(Inserted(c.shape(0), *axis, 1));
}

void Squeeze(const ShapeCall& c) {
  constexpr int64_t kRemoved = -2;
  const auto axes = c.attrs.Get<Dims>("squeeze_dims");
  if (!c.shape(0).has_rank() || (axes.empty() && !c.shape(0).is_complete())) return;
  Dims dims = c.shape(0).dims();
  for (const int64_t axis : axes) {
    int64_t& size = dims[ToAxis(axis, std::ssize(dims))];
    Require(size == 1 || size < 0, "Axis ", axis, " of ", c.shape(0), " is not of size 1");
    size = kRemoved;
  }
  std::erase(dims, axes.empty() ? 1 : kRemoved);
  c.SetAll(dims);
}

void Concat(const ShapeCall& c) {
  const ArgRange range = FindArg(c.signature.inputs, c.attrs, "values");
  const std::span<const StaticValue> values = c.inputs.subspan(range.begin, range.size);
  int64_t rank = kUnknown;
  for (const StaticValue& value : values) {
    if (value.shape.has_rank() && rank == kUnknown) rank = value.shape.rank();
    if (rank != kUnknown) WithRank(value.shape, rank);
  }
  Require(rank != 0, "Scalars cannot be concatenated");
  const std::optional<int64_t> given = KnownInt(*c.Named("axis", "concat_dim"));
  if (!given || rank == kUnknown) return c.SetAll(OfRank(rank));
  const int64_t axis = ToAxis(*given, rank);
  Dims dims(rank, kUnknown);
  dims[axis] = 0;
  for (const StaticValue& value : values) {
    const Dims part = WithRank(value.shape, rank);
    for (int i = 0; i < rank; ++i) dims[i] = (i == axis ? AddSizes : MergeSizes)(dims[i], part[i]);
  }
  c.SetAll(dims);
}

void Stack(const ShapeCall& c) {
  c.SetAll(Inserted(MergeAll(c.inputs), c.attrs.Get<int64_t>("axis"), std::ssize(c.inputs)));
}

void Unstack(const ShapeCall& c) {
  if (!c.shape(0).has_rank()) return;
  Dims dims = c.shape(0).dims();
  const auto size = dims.begin() + ToAxis(c.attrs.Get<int64_t>("axis"), std::ssize(dims));
  MergeSizes(*size, std::ssize(c.outputs));
  dims.erase(size);
  c.SetAll(dims);
}

Dims SplitSizes(const ShapeCall& c, int64_t whole) {
  const int64_t count = std::ssize(c.outputs);
  const StaticValue* sizes = c.Named("size_splits");
  if (sizes == nullptr) {
    Require(whole == kUnknown || whole % count == 0, whole, " does not split in ", count);
    return Dims(count, whole == kUnknown ? kUnknown : whole / count);
  }
  std::optional<Dims> parts = KnownInts(*sizes);
  if (!parts) return Dims(count, kUnknown);
  Require(std::ssize(*parts) == count, "size_splits must have ", count, " entries");
  const int64_t num_open = std::ranges::count(*parts, kUnknown);
  Require(num_open <= 1, "size_splits may have only one -1");
  if (whole == kUnknown) return *parts;
  int64_t rest = whole;
  for (const int64_t part : *parts) rest -= std::max<int64_t>(part, 0);
  Require(rest == 0 || (rest > 0 && num_open == 1), "size_splits does not add up to ", whole);
  std::ranges::replace(*parts, kUnknown, rest);
  return *parts;
}

void Split(const ShapeCall& c) {
  const PartialShape& input = c.Named("value")->shape;
  const std::optional<int64_t> axis = KnownInt(*c.Named("split_dim"));
  if (!axis || !input.has_rank()) return c.SetAll(OfRank(input.rank()));
  Dims dims = input.dims();
  int64_t& size = dims[ToAxis(*axis, input.rank())];
  const Dims parts = SplitSizes(c, size);
  for (size_t i = 0; i < parts.size(); ++i) {
    size = parts[i];
    c.outputs[i].shape = PartialShape(dims);
  }
}

void Gather(const ShapeCall& c) {
  const StaticValue& source = c.inputs[0];
  const bool is_handle = c.signature.inputs[0].dtype == DType::kResource;
  const PartialShape& params = is_handle ? source.variable_shape : source.shape;
  const PartialShape& indices = c.shape(1);
  Require(params.rank() != 0, "params must not be a scalar");
  if (!params.has_rank() || !indices.has_rank()) return;
  int64_t batch = c.attrs.GetOr<int64_t>("batch_dims", 0);
  if (batch < 0) batch += indices.rank();
  Require(0 <= batch && batch <= indices.rank(), "batch_dims is out of range for ", indices);
  const StaticValue* given = c.Named("axis");
  const std::optional<int64_t> axis = given != nullptr ? KnownInt(*given) : batch;
  if (!axis) return c.SetAll(OfRank(params.rank() - 1 + indices.rank() - batch));
  Dims dims = params.dims();
  const auto position = dims.erase(dims.begin() + ToAxis(*axis, params.rank()));
  dims.insert(position, indices.dims().begin() + batch, indices.dims().end());
  c.SetAll(dims);
}

void Slice(const ShapeCall& c) {
  const int64_t rank =
      MergeSizes(c.shape(0).rank(), MergeSizes(LengthOf(c.inputs[1]), LengthOf(c.inputs[2])));
  const std::optional<Dims> begin = KnownInts(c.inputs[1]);
  std::optional<Dims> sizes = KnownInts(c.inputs[2]);
  if (!sizes) return c.SetAll(OfRank(rank));
  const Dims input = WithRank(c.shape(0), rank);
  for (int i = 0; i < rank; ++i) {
    if (input[i] == kUnknown) continue;
    const int64_t start = begin ? (*begin)[i] : 0;
    int64_t& size = (*sizes)[i];
    Require(0 <= start && start <= input[i] && size <= input[i] - start, "The slice leaves axis ",
            i, " of ", c.shape(0));
    if (size == -1 && begin) size = input[i] - start;
  }
  c.SetAll(*sizes);
}

// One end of a range: open, at an index, or unknown.
struct Bound {
  bool open;
  std::optional<int64_t> index;
};

int64_t RangeSize(int64_t size, Bound begin, Bound end, int64_t stride) {
  if (size == kUnknown || !(begin.open || begin.index) || !(end.open || end.index)) return kUnknown;
  const int64_t low = stride > 0 ? 0 : -1, high = size + low;
  const auto place = [&](Bound bound, int64_t if_open) {
    return bound.open ? if_open
                      : std::clamp(*bound.index + (*bound.index < 0 ? size : 0), low, high);
  };
  const int64_t span = place(end, stride > 0 ? high : low) - place(begin, stride > 0 ? low : high);
  return std::max<int64_t>(0, span / stride + (span % stride != 0 && (span < 0) == (stride < 0)));
}

void StridedSlice(const ShapeCall& c) {
  const int64_t count =
      MergeSizes(LengthOf(c.inputs[1]), MergeSizes(LengthOf(c.inputs[2]), LengthOf(c.inputs[3])));
  const std::optional<Dims> strides = KnownInts(c.inputs[3]);
  if (!strides || !c.shape(0).has_rank()) return;
  std::optional<Dims> begin = KnownInts(c.inputs[1]), end = KnownInts(c.inputs[2]);
  if (!begin || !end) begin = end = std::nullopt;
  const auto has = [&](std::string_view mask, int i) {
    return i < 64 && (c.attrs.Get<int64_t>(mask) >> i & 1) != 0;
  };
  const Dims& input = c.shape(0).dims();
  int num_ellipses = 0, num_skipped = c.shape(0).rank();
  for (int i = 0; i < count; ++i) {
    num_ellipses += has("ellipsis_mask", i);
    num_skipped -= !has("ellipsis_mask", i) && !has("new_axis_mask", i);
  }
  Require(num_ellipses <= 1, "There may be only one ellipsis");
  Require(num_skipped >= 0, "There are too many indices for the shape ", c.shape(0));
  Dims dims;
  auto size = input.begin();
  for (int i = 0; i < count; ++i) {
    if (has("ellipsis_mask", i)) {
      dims.insert(dims.end(), size, size + num_skipped);
      size += num_skipped;
      continue;
    }
    if (has("new_axis_mask", i)) {
      dims.push_back(1);
      continue;
    }
    Require((*strides)[i] != 0, "A stride must not be 0");
    const Bound from{has("begin_mask", i), begin ? std::optional((*begin)[i]) : std::nullopt};
    const Bound to{has("end_mask", i), end ? std::optional((*end)[i]) : std::nullopt};
    if (!has("shrink_axis_mask", i)) {
      dims.push_back(RangeSize(*size, from, to, (*strides)[i]));
    } else if (from.index && *size != kUnknown) {
      Require(-*size <= *from.index && *from.index < *size, "The index ", *from.index,
              " is out of range for a size of ", *size);
    }
    ++size;
  }
  dims.insert(dims.end(), size, input.end());
  c.SetAll(dims);
}

void Tile(const ShapeCall& c) {
  const PartialShape multiples = ReadAsShape(c.inputs[1]);
  const int64_t rank = MergeSizes(c.shape(0).rank(), multiples.rank());
  if (rank == kUnknown) return;
  Dims dims = WithRank(c.shape(0), rank);
  const Dims times = WithRank(multiples, rank);
  for (int i = 0; i < rank; ++i) {
    dims[i] = dims[i] == kUnknown || times[i] == kUnknown ? kUnknown : dims[i] * times[i];
  }
  c.SetAll(dims);
}

void Pad(const ShapeCall& c) {
  const Dims table = WithRank(c.shape(1), 2);
  MergeSizes(table[1], 2);
  const int64_t rank = MergeSizes(c.shape(0).rank(), table[0]);
  const std::optional<Dims> paddings = KnownInts(c.inputs[1]);
  if (!paddings) return c.SetAll(OfRank(rank));
  Dims dims = WithRank(c.shape(0), rank);
  for (size_t i = 0; i < paddings->size(); ++i) {
    Require((*paddings)[i] >= 0, "Paddings must not be negative");
    dims[i / 2] = AddSizes(dims[i / 2], (*paddings)[i]);
  }
  c.SetAll(dims);
}

void OneHot(const ShapeCall& c) {
  const std::optional<int64_t> depth = KnownInt(c.inputs[1]);
  Require(depth.value_or(0) >= 0, "depth must not be negative");
  c.SetAll(Inserted(c.shape(0), c.attrs.Get<int64_t>("axis"), depth.value_or(kUnknown)));
}

constexpr std::pair<std::string_view, ShapeFunction> kRules[] = {
    {"reshape", Reshape},
    {"transpose", Transpose},
    {"expand_dims", ExpandDims},
    {"squeeze", Squeeze},
    {"concat", Concat},
    {"stack", Stack},
    {"unstack", Unstack},
    {"split", Split},
    {"gather", Gather},
    {"slice", Slice},
    {"strided_slice", StridedSlice},
    {"tile", Tile},
    {"pad", Pad},
    {"one_hot", OneHot},
};

}  // namespace

ShapeFunction FindArrayRule(std::string_view name) {
  const auto rule = std::ranges::find(kRules, name, [](const auto& entry) { return entry.first; });
  return rule == std::end(kRules) ? nullptr : rule->second;
}

}  // namespace headrace::client
