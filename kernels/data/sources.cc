// Datasets that start from tensors or numbers.
#include <limits>

#include "kernels/data/building_blocks.h"
#include "kernels/data/closure.h"
#include "kernels/data/data.h"
#include "kernels/io/file.h"

namespace headrace {
namespace {

// Makes element i, of a known number, from i alone.
using ElementAt = std::function<void(int64_t index, Element& out)>;

class IndexIterator final : public Iterator {
 public:
  IndexIterator(int64_t count, std::shared_ptr<const ElementAt> element_at)
      : count_(count), element_at_(std::move(element_at)) {}

  bool Next(const Context& /*context*/, Element& out) override {
    if (next_ >= count_) return false;
    (*element_at_)(next_++, out);
    return true;
  }
  void Transfer(Archive& archive) override {
    archive.Index(next_, std::numeric_limits<int64_t>::max());
  }

 private:
  const int64_t count_;
  const std::shared_ptr<const ElementAt> element_at_;
  int64_t next_ = 0;
};

DatasetPtr IndexedDataset(std::string kind, ElementSpec spec, int64_t count, ElementAt element_at) {
  return std::make_shared<Dataset>(
      std::move(kind), std::move(spec), std::vector<DatasetPtr>(), count,
      [count, shared = std::make_shared<const ElementAt>(std::move(element_at))](const Opening&) {
        return std::make_unique<IndexIterator>(count, shared);
      });
}

DatasetPtr IndexedDataset(const Call& c, int64_t count, ElementAt element_at) {
  return IndexedDataset(c.node().op_name, ElementSpec::Of(c.node()), count, std::move(element_at));
}

DatasetPtr Range(Call& c) {
  const int64_t start = c.ScalarInt(0), stop = c.ScalarInt(1), step = c.ScalarInt(2);
  Require(step != 0, "The step of a range must not be zero");
  const __int128 steps = (__int128{stop} - start + step + (step > 0 ? -1 : 1)) / step;
  const int64_t count = std::clamp<__int128>(steps, 0, std::numeric_limits<int64_t>::max());
  Tensor (*convert)(int64_t) = nullptr;
  Dispatch<Reals, Float16s>(c.attr<std::vector<DType>>("output_types")[0], [&]<typename T>() {
    convert = [](int64_t value) { return Tensor::Scalar(T(static_cast<Widened<T>>(value))); };
  });
  return IndexedDataset(c, count, [=](int64_t index, Element& out) {
    SetSingle(out, convert(start + index * step));
  });
}

DatasetPtr Tensors(Call& c) {
  Element element(c.inputs().begin(), c.inputs().end());
  ElementSpec::Of(c.node()).RequireFits(element);
  return IndexedDataset(
      c, 1, [element = std::move(element)](int64_t /*index*/, Element& out) { out = element; });
}

DatasetPtr TensorSlices(Call& c) {
  ElementSpec actual;
  for (const Tensor& tensor : c.inputs()) {
    tensor.RequireMinRank(1, "Each component");
    Require(tensor.dim(0) == c.input(0).dim(0), "The components must have one size in dimension 0,",
            " but have shapes ", c.input(0).shape(), " and ", tensor.shape());
    actual.types.push_back(tensor.dtype());
    actual.shapes.emplace_back(tensor.shape().Sub(1));
  }
  ElementSpec::Of(c.node()).RequireCompatible(actual);
  Element tensors(c.inputs().begin(), c.inputs().end());
  return IndexedDataset(c, c.input(0).dim(0),
                        [tensors = std::move(tensors)](int64_t index, Element& out) {
                          out.resize(tensors.size());
                          for (size_t i = 0; i < out.size(); ++i) out[i] = tensors[i].Row(index);
                        });
}

DatasetPtr List(Call& c) {
  ElementSpec spec = ElementSpec::Of(c.node());
  const size_t width = spec.types.size();
  Require(c.num_inputs() % width == 0, c.num_inputs(), " tensors do not make elements of ", width);
  std::vector<Element> elements;
  for (auto first = c.inputs().begin(); first != c.inputs().end(); first += width) {
    spec.RequireFits(elements.emplace_back(first, first + width));
  }
  return ListedDataset(std::move(spec), std::move(elements));
}

// Each row of a sparse tensor, as its indices, values and dense shape.
DatasetPtr SparseTensorSlices(Call& c) {
  const Tensor &indices = c.input(0), &values = c.input(1), &shape = c.input(2);
  const int64_t count = indices.RequireRank(2, "indices").dim(0), rank = indices.dim(1);
  Require(rank > 0 && values.shape() == Shape{count} && shape.shape() == Shape{rank}, "The shapes ",
          indices.shape(), ", ", values.shape(), " and ", shape.shape(),
          " are not those of a sparse tensor's indices, values and dense shape");
  const int64_t num_rows = Shape(shape.flat<int64_t>()).dim(0);
  std::vector<int64_t> rows(count);
  for (int64_t i = 0; i < count; ++i) rows[i] = indices.raw<int64_t>()[i * rank];
  if (!std::ranges::is_sorted(rows)) {
    Fail(Code::kUnimplemented, "The sparse tensor must be ordered by its first dimension");
  }
  ElementSpec spec = {{DType::kInt64, values.dtype(), DType::kInt64},
                      {PartialShape(std::vector<int64_t>{-1, rank - 1}),
                       PartialShape(std::vector<int64_t>{-1}), Shape{rank - 1}}};
  const auto row_at = [=, rows = std::move(rows)](int64_t row, Element& out) {
    const int64_t begin = std::ranges::lower_bound(rows, row) - rows.begin();
    const int64_t end = std::ranges::upper_bound(rows, row) - rows.begin();
    Tensor inner(DType::kInt64, {end - begin, rank - 1});
    for (int64_t i = begin; i < end; ++i) {
      CopyElements(indices, i * rank + 1, inner, (i - begin) * (rank - 1), rank - 1);
    }
    out = {std::move(inner), values.Slice(begin, end), shape.Slice(1, rank)};
  };
  return IndexedDataset(c.node().op_name, std::move(spec), num_rows, row_at);
}

// Lists the files for a pattern only when it reaches that pattern.
class MatchingFilesIterator final : public Iterator {
 public:
  MatchingFilesIterator(const Opening& /*opening*/, Tensor patterns)
      : patterns_(std::move(patterns)) {}

  bool Next(const Context& /*context*/, Element& out) override {
    while (paths_.empty() && next_ < patterns_.num_elements()) {
      paths_ = MatchFiles(patterns_.flat<std::string>()[next_++]);
      std::ranges::reverse(paths_);
    }
    if (paths_.empty() && !matched_) Fail(Code::kNotFound, "No file matches the patterns");
    if (paths_.empty()) return false;
    matched_ = true;
    SetSingle(out, Tensor::Scalar(std::move(paths_.back())));
    paths_.pop_back();
    return true;
  }
  void Transfer(Archive& archive) override {
    archive.Index(next_, patterns_.num_elements());
    archive.Value(matched_);
    archive.List(paths_);
  }

 private:
  const Tensor patterns_;
  int64_t next_ = 0;
  std::vector<std::string> paths_;  // The next is last.
  bool matched_ = false;
};

DatasetPtr MatchingFiles(Call& c) {
  return MakeDataset<MatchingFilesIterator>(c, {}, kUnknown, c.input(0));
}

// Calls one function for a state, and another with that state until it reports OUT_OF_RANGE.
class GeneratorIterator final : public Iterator {
 public:
  GeneratorIterator(const Opening& opening, const Closure& first, const Closure& next,
                    const Closure& last)
      : first_(first, opening.context),
        next_(next, opening.context),
        last_(last, opening.context) {}

  bool Next(const Context& context, Element& out) override {
    if (!state_) state_ = first_.Run(context, {});
    const absl::Status status = Catch([&] { out = next_.Run(context, *state_); });
    if (absl::IsOutOfRange(status)) {
      last_.Run(context, *state_);
      return false;
    }
    ThrowIfError(status);
    return true;
  }
  void Transfer(Archive& /*archive*/) override {
    Fail(Code::kUnimplemented, "The position of a generator cannot be saved");
  }

 private:
  const BoundClosure first_;
  const BoundClosure next_;
  const BoundClosure last_;
  std::optional<Element> state_;
};

DatasetPtr Generator(Call& c) {
  return MakeDataset<GeneratorIterator>(c, {}, kUnknown,
                                        Closure(c, "init_func", "init_func_other_args"),
                                        Closure(c, "next_func", "next_func_other_args"),
                                        Closure(c, "finalize_func", "finalize_func_other_args"));
}

}  // namespace

DatasetPtr ListedDataset(ElementSpec spec, std::vector<Element> elements) {
  const int64_t count = std::ssize(elements);
  return IndexedDataset(
      "ListDataset", std::move(spec), count,
      [elements = std::move(elements)](int64_t index, Element& out) { out = elements[index]; });
}

void DefineSourceDatasets(OpTable& ops) {
  DefineDataset<Range>(ops,
                       "RangeDataset(start: int64, stop: int64, step: int64) -> $dataset; $spec;"
                       " $metadata; replicate_on_split: bool = false")
      .Stateful();
  DefineDataset<Tensors>(ops,
                         "TensorDataset(components: Toutput_types) -> $dataset; T$spec; $metadata")
      .Stateful();
  DefineDataset<TensorSlices>(
      ops,
      "TensorSliceDataset(components: Toutput_types) -> $dataset; T$spec;"
      " is_files: bool = false; $metadata; replicate_on_split: bool = false")
      .Stateful();
  DefineDataset<List>(ops,
                      "ListDataset(tensors: Tinput_types) -> $dataset;"
                      " Tinput_types: list(type) >= 1; $spec; $metadata")
      .Stateful();
  DefineDataset<SparseTensorSlices>(ops,
                                    "SparseTensorSliceDataset(indices: int64, values: Tvalues,"
                                    " dense_shape: int64) -> $dataset; Tvalues: type")
      .Stateful();
  DefinePromotedDataset<MatchingFiles>(ops, "MatchingFilesDataset(patterns: string) -> $dataset",
                                       /*stateful=*/true);
  DefineDataset<Generator>(
      ops,
      "GeneratorDataset(init_func_other_args: Tinit_func_args,"
      " next_func_other_args: Tnext_func_args, finalize_func_other_args: Tfinalize_func_args)"
      " -> $dataset; init_func: func; next_func: func; finalize_func: func;"
      " Tinit_func_args: list(type) >= 0; Tnext_func_args: list(type) >= 0;"
      " Tfinalize_func_args: list(type) >= 0; $spec; $metadata")
      .Stateful();
}

}  // namespace headrace
