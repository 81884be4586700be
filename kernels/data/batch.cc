// Datasets that stack elements into batches, or take batches apart.
#include "kernels/array/concat.h"
#include "kernels/data/building_blocks.h"
#include "kernels/data/data.h"

namespace headrace {
namespace {

// How one component is padded.
struct Padding {
  PartialShape shape;  // An unknown size is that of the batch's largest element.
  Tensor value;
};

struct BatchOptions {
  int64_t size = 0;
  bool drop_remainder = false;
  std::vector<Padding> paddings;  // None for a plain batch.
};

Tensor StackPlain(const std::vector<Tensor>& parts, size_t component, ThreadPool& pool) {
  for (size_t i = 1; i < parts.size(); ++i) {
    Require(parts[i].shape() == parts[0].shape(),
            "Cannot batch tensors with different shapes in component ", component,
            ". The first element has shape ", parts[0].shape(), " and element ", i, " has shape ",
            parts[i].shape());
  }
  return Stack(parts, 0, &pool);
}

Tensor StackWithPadding(const std::vector<Tensor>& parts, size_t component,
                        const Padding& padding) {
  const std::vector<int64_t>& wanted = padding.shape.dims();
  std::vector<int64_t> sizes = wanted;
  for (const Tensor& part : parts) {
    Require(part.rank() == padding.shape.rank(), "Component ", component, " has shape ",
            part.shape(), ", which cannot be padded to ", padding.shape);
    for (int axis = 0; axis < part.rank(); ++axis) {
      if (wanted[axis] >= 0 && part.dim(axis) > wanted[axis]) {
        Fail(Code::kDataLoss, "Component ", component, " has shape ", part.shape(),
             ", which is larger than its padded shape ", padding.shape);
      }
      sizes[axis] = std::max(sizes[axis], part.dim(axis));
    }
  }
  return StackPadded(parts, Shape(sizes), padding.value);
}

class BatchIterator final : public Iterator {
 public:
  BatchIterator(const Opening& opening, BatchOptions options)
      : input_(opening), options_(std::move(options)) {}

  bool Next(const Context& context, Element& out) override {
    bool present = false;
    const absl::Status status = CatchElementError(context, [&] {
      Collect(context, out);
      present = count() == options_.size || (count() > 0 && !options_.drop_remainder);
      if (present) Join(context, out);
    });
    for (Element& column : columns_) column.clear();
    ThrowIfError(status);
    return present;
  }
  void Transfer(Archive& archive) override {
    archive.List(columns_);
    for (const Element& column : columns_) Archive::Check(std::ssize(column) == count());
    input_.Transfer(archive);
  }

 private:
  int64_t count() const { return columns_.empty() ? 0 : std::ssize(columns_[0]); }

  void Collect(const Context& context, Element& element) {
    while (count() < options_.size && input_.Next(context, element)) {
      if (count() == 0) columns_.resize(element.size());
      Require(element.size() == columns_.size(), "The elements differ in their number of tensors");
      for (size_t i = 0; i < element.size(); ++i) columns_[i].push_back(std::move(element[i]));
    }
  }

  void Join(const Context& context, Element& out) const {
    const std::vector<Padding>& paddings = options_.paddings;
    Require(paddings.empty() || paddings.size() == columns_.size(), "There are ", paddings.size(),
            " padded shapes for ", columns_.size(), " components");
    out.resize(columns_.size());
    for (size_t i = 0; i < out.size(); ++i) {
      out[i] = paddings.empty() ? StackPlain(columns_[i], i, context.device->pool())
                                : StackWithPadding(columns_[i], i, paddings[i]);
    }
  }

  Upstream input_;
  const BatchOptions options_;
  std::vector<Element> columns_;  // The batch so far, by component.
};

DatasetPtr Batched(const Call& c, const DatasetPtr& input, std::vector<Padding> paddings) {
  BatchOptions options = {.size = PositiveInput(c, "batch_size"), .paddings = std::move(paddings)};
  if (c.node().op->signature.inputs.back().name == "drop_remainder") {
    options.drop_remainder = c.Scalar<bool>(c.num_inputs() - 1);
  }
  int64_t count = input->cardinality;
  if (count > 0)
    count = count / options.size + (count % options.size > 0 && !options.drop_remainder);
  DatasetPtr batched = MakeDataset<BatchIterator>(c, {input}, count, options);
  batched->batch_size = options.size;
  return batched;
}

DatasetPtr Batch(Call& c) { return BatchedDataset(c, DatasetIn(c.input(0))); }

DatasetPtr PaddedBatch(Call& c) {
  const DatasetPtr input = DatasetIn(c.input(0));
  const std::span<const Tensor> shapes = c.inputs("padded_shapes");
  const std::span<const Tensor> values = c.inputs("padding_values");
  Require(shapes.size() == values.size(), "There are ", shapes.size(), " padded shapes but ",
          values.size(), " padding values");
  ElementSpec{.types = ElementSpec::Of(c.node()).types}.RequireCompatible(input->spec);
  std::vector<Padding> paddings;
  for (size_t i = 0; i < shapes.size(); ++i) {
    shapes[i].RequireRank(1, "A padded shape");
    values[i].RequireRank(0, "A padding value");
    paddings.push_back({PartialShape(shapes[i].ToInts()), values[i]});
  }
  return Batched(c, input, std::move(paddings));
}

class UnbatchIterator final : public Iterator {
 public:
  explicit UnbatchIterator(const Opening& opening) : input_(opening) {}

  bool Next(const Context& context, Element& out) override {
    while (next_ >= size_) {
      if (!input_.Next(context, out)) return false;
      size_ = SizeOf(out);
      next_ = 0;
      batch_.swap(out);
    }
    out.resize(batch_.size());
    for (size_t i = 0; i < out.size(); ++i) out[i] = batch_[i].Row(next_);
    ++next_;
    return true;
  }
  void Transfer(Archive& archive) override {
    archive.Value(batch_);
    size_ = SizeOf(batch_);
    archive.Index(next_, size_);
    input_.Transfer(archive);
  }

 private:
  static int64_t SizeOf(const Element& batch) {
    for (const Tensor& tensor : batch) {
      tensor.RequireMinRank(1, "Each component of a batch");
      Require(tensor.dim(0) == batch[0].dim(0), "The components of a batch must have one size in ",
              "dimension 0, but have shapes ", batch[0].shape(), " and ", tensor.shape());
    }
    return batch.empty() ? 0 : batch[0].dim(0);
  }

  Upstream input_;
  Element batch_;
  int64_t size_ = 0;
  int64_t next_ = 0;
};

DatasetPtr Unbatch(Call& c) {
  const DatasetPtr input = DatasetIn(c.input(0));
  int64_t size = -1;
  for (const PartialShape& shape : input->spec.shapes) {
    if (shape.rank() > 0) size = std::max(size, shape.dims()[0]);
  }
  int64_t count = input->cardinality;
  if (count > 0 && (size < 0 || __builtin_mul_overflow(count, size, &count))) count = kUnknown;
  return MakeDataset<UnbatchIterator>(c, {input}, count);
}

}  // namespace

DatasetPtr BatchedDataset(const Call& c, const DatasetPtr& input) { return Batched(c, input, {}); }

void DefineBatchDatasets(OpTable& ops) {
  DefineDataset<Batch>(ops,
                       "BatchDataset($input, batch_size: int64) -> $dataset; $spec; $metadata");
  DefineDataset<Batch>(ops,
                       "BatchDatasetV2($input, batch_size: int64, drop_remainder: bool)"
                       " -> $dataset; parallel_copy: bool = false; $spec; $metadata");
  // Every batch is copied in parallel, if it is large enough to gain by that.
  DefineDataset<Batch>(ops,
                       "ParallelBatchDataset($input, batch_size: int64, num_parallel_calls: int64,"
                       " drop_remainder: bool) -> $dataset; parallel_copy: bool = false; $spec;"
                       " deterministic: string = 'default'; $metadata");
  DefineDataset<PaddedBatch>(ops,
                             "PaddedBatchDataset($input, batch_size: int64, padded_shapes: N*int64,"
                             " padding_values: Toutput_types) -> $dataset; T$spec; N: int >= 1;"
                             " $metadata");
  DefineDataset<PaddedBatch>(
      ops,
      "PaddedBatchDatasetV2($input, batch_size: int64, padded_shapes: N*int64,"
      " padding_values: Toutput_types, drop_remainder: bool) -> $dataset;"
      " parallel_copy: bool = false; T$spec; N: int >= 1; $metadata");
  DefinePromotedDataset<Unbatch>(ops, "UnbatchDataset($input) -> $dataset; $spec; $metadata");
}

}  // namespace headrace
