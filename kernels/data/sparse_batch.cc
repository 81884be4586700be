// The dataset that batches tensors of unequal shapes into a sparse tensor.
#include "kernels/array/concat.h"
#include "kernels/data/boxes.h"
#include "kernels/data/data.h"
#include "kernels/data/dataset.h"

namespace headrace {
namespace {

// Writes the row's number and the coordinates of each of its elements, and returns the end.
int64_t* WriteIndices(int64_t row, const Shape& shape, int64_t* out) {
  for (int64_t i = 0; i < shape.num_elements(); ++i, out += shape.rank() + 1) {
    out[0] = row;
    for (int64_t axis = shape.rank(), rest = i; axis > 0; --axis) {
      out[axis] = rest % shape.dim(axis - 1);
      rest /= shape.dim(axis - 1);
    }
  }
  return out;
}

class SparseBatchIterator final : public Iterator {
 public:
  SparseBatchIterator(const Opening& opening, int64_t size, PartialShape row_shape)
      : input_(opening), size_(size), row_shape_(std::move(row_shape)) {}

  bool Next(const Context& context, Element& out) override {
    const absl::Status status = CatchElementError(context, [&] {
      while (std::ssize(rows_) < size_ && input_.Next(context, out)) {
        Require(out.size() == 1, "Only elements of one component can be batched sparsely");
        RequireRow(out[0]);
        rows_.push_back(std::move(out[0]));
      }
      if (!rows_.empty()) SetSingle(out, Join(context));
    });
    const bool present = !rows_.empty();
    rows_.clear();
    ThrowIfError(status);
    return present;
  }
  void Transfer(Archive& archive) override {
    archive.Value(rows_);
    for (const Tensor& row : rows_) RequireRow(row);
    input_.Transfer(archive);
  }

 private:
  void RequireRow(const Tensor& row) const {
    Require(row.rank() == row_shape_.rank(), "An element of shape ", row.shape(),
            " does not have the rank of the row shape ", row_shape_);
    for (int axis = 0; axis < row.rank(); ++axis) {
      if (row_shape_.dims()[axis] >= 0 && row.dim(axis) > row_shape_.dims()[axis]) {
        Fail(Code::kDataLoss, "An element of shape ", row.shape(), " is larger than the row shape ",
             row_shape_);
      }
    }
  }

  Tensor Join(const Context& context) const {
    std::vector<int64_t> shape = row_shape_.dims();
    Element parts;
    for (const Tensor& row : rows_) {
      for (int axis = 0; axis < row.rank(); ++axis)
        shape[axis] = std::max(shape[axis], row.dim(axis));
      parts.push_back(row.Reshaped({row.num_elements()}));
    }
    shape.insert(shape.begin(), std::ssize(rows_));
    const Tensor values = Concat(parts, 0);
    Tensor indices(DType::kInt64, {values.dim(0), std::ssize(shape)});
    auto* next = indices.mutable_raw<int64_t>();
    for (int64_t i = 0; i < std::ssize(rows_); ++i) next = WriteIndices(i, rows_[i].shape(), next);
    return BoxSparse(context, indices, values, Tensor::Vector(shape));
  }

  Upstream input_;
  const int64_t size_;
  const PartialShape row_shape_;  // An unknown size is that of the batch's largest element.
  Element rows_;                  // The batch so far.
};

DatasetPtr SparseBatch(Call& c) {
  const DatasetPtr input = DatasetIn(c.input(0));
  Require(input->spec.types.size() == 1, "Only elements of one component can be batched sparsely");
  const int64_t size = PositiveInput(c, "batch_size");
  c.input(2).RequireRank(1, "row_shape");
  int64_t count = input->cardinality;
  if (count > 0) count = count / size + (count % size > 0);
  return MakeDataset<SparseBatchIterator>(c, {input}, count, size,
                                          PartialShape(c.input(2).ToInts()));
}

}  // namespace

void DefineSparseBatchDatasets(OpTable& ops) {
  DefinePromotedDataset<SparseBatch>(
      ops,
      "DenseToSparseBatchDataset($input, batch_size: int64, row_shape: int64) -> $dataset; $spec");
}

}  // namespace headrace
