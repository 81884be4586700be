// Datasets that cut and join batches into batches of other sizes.
#include "kernels/array/concat.h"
#include "kernels/array/int_inputs.h"
#include "kernels/data/building_blocks.h"
#include "kernels/data/data.h"

namespace headrace {
namespace {

void RequireBatch(const Element& batch) {
  for (const Tensor& tensor : batch) tensor.RequireMinRank(1, "Each component of a batch");
}

// Each component is divided by its own length.
class SplitIterator final : public Iterator {
 public:
  SplitIterator(const Opening& opening, int64_t parts)
      : input_(opening), parts_(parts), next_(parts) {}

  bool Next(const Context& context, Element& out) override {
    if (next_ == parts_) {
      if (!input_.Next(context, out)) return false;
      RequireBatch(out);
      batch_.swap(out);
      next_ = 0;
    }
    out.clear();
    for (const Tensor& tensor : batch_) {
      const int64_t length = tensor.dim(0), size = length / parts_ + (length % parts_ > 0);
      const int64_t begin = std::min<__int128>(__int128{next_} * size, length);
      out.push_back(tensor.Slice(begin, begin + std::min(size, length - begin)));
    }
    ++next_;
    return true;
  }
  void Transfer(Archive& archive) override {
    archive.Value(batch_);
    RequireBatch(batch_);
    archive.Index(next_, parts_);
    input_.Transfer(archive);
  }

 private:
  Upstream input_;
  const int64_t parts_;
  Element batch_;
  int64_t next_;
};

DatasetPtr SplitBatches(Call& c) {
  return SplitBatchesDataset(ElementSpec::Of(c.node()), DatasetIn(c.input(0)),
                             PositiveInput(c, "num_replicas"));
}

// Takes the sizes of its batches from a list, over and over.
class RebatchIterator final : public Iterator {
 public:
  RebatchIterator(const Opening& opening, std::vector<int64_t> sizes, bool drop_remainder)
      : input_(opening),
        spec_(opening.dataset.spec),
        sizes_(std::move(sizes)),
        drop_remainder_(drop_remainder) {}

  bool Next(const Context& context, Element& out) override {
    if (input_.ended()) return false;
    const int64_t wanted = sizes_[turn_];
    while (rows_ < wanted && input_.Next(context, out)) Add(std::exchange(out, {}));
    turn_ = (turn_ + 1) % std::ssize(sizes_);
    if (rows_ < wanted && (rows_ == 0 || drop_remainder_)) return false;
    out = wanted == 0 ? EmptyBatch() : Take(std::min(wanted, rows_), context.device->pool());
    return true;
  }
  void Transfer(Archive& archive) override {
    archive.Index(turn_, std::ssize(sizes_) - 1);
    std::vector<Element> batches = batches_;
    archive.List(batches);
    if (archive.restoring()) {
      for (Element& batch : batches) Add(std::move(batch));
    }
    input_.Transfer(archive);
  }

 private:
  void Add(Element batch) {
    RequireBatch(batch);
    Require(batch.size() == spec_.types.size(), "Expected batches of ", spec_.types.size(),
            " components, but one has ", batch.size());
    for (const Tensor& tensor : batch) {
      Require(tensor.dim(0) == batch[0].dim(0), "The components of a batch must have one size in ",
              "dimension 0, but have shapes ", batch[0].shape(), " and ", tensor.shape());
    }
    const int64_t rows = AddSizes(rows_, batch[0].dim(0));
    batches_.push_back(std::move(batch));
    rows_ = rows;
  }

  Element Take(int64_t count, ThreadPool& pool) {
    std::vector<Element> columns(spec_.types.size());
    rows_ -= count;
    auto batch = batches_.begin();
    while (count > 0) {
      const int64_t length = batch->front().dim(0), taken = std::min(count, length);
      for (size_t i = 0; taken > 0 && i < columns.size(); ++i) {
        Tensor& tensor = (*batch)[i];
        columns[i].push_back(tensor.Slice(0, taken));
        tensor = tensor.Slice(taken, length);
      }
      count -= taken;
      if (taken == length) ++batch;
    }
    batches_.erase(batches_.begin(), batch);
    Element joined;
    for (const Element& column : columns) {
      for (const Tensor& part : column) {
        if (part.shape().Sub(1) == column[0].shape().Sub(1)) continue;
        Fail(Code::kFailedPrecondition, "Cannot join batches whose rows have the shapes ",
             column[0].shape().Sub(1), " and ", part.shape().Sub(1));
      }
      joined.push_back(Concat(column, 0, &pool));
    }
    return joined;
  }

  // Sizes that the graph does not give are zero.
  Element EmptyBatch() const {
    Require(spec_.shapes.size() == spec_.types.size(), "Each component needs a type and a shape");
    Element batch;
    for (size_t i = 0; i < spec_.types.size(); ++i) {
      Shape shape = {0};
      for (int axis = 1; axis < spec_.shapes[i].rank(); ++axis) {
        shape.Append(std::max<int64_t>(spec_.shapes[i].dims()[axis], 0));
      }
      batch.emplace_back(spec_.types[i], std::move(shape));
    }
    return batch;
  }

  Upstream input_;
  const ElementSpec spec_;
  const std::vector<int64_t> sizes_;
  const bool drop_remainder_;
  int64_t turn_ = 0;
  std::vector<Element> batches_;  // What has been read but not yielded.
  int64_t rows_ = 0;              // In all of them.
};

DatasetPtr Rebatch(Call& c) {
  const IntList sizes = ReadIntOrVector(c.input(1), "batch_sizes");
  Require(!sizes.empty() && std::ranges::min(sizes) >= 0,
          "batch_sizes must not be empty, and none of them may be negative");
  return MakeDataset<RebatchIterator>(c, {DatasetIn(c.input(0))}, kUnknown,
                                      std::vector(sizes.begin(), sizes.end()), c.Scalar<bool>(2));
}

}  // namespace

DatasetPtr SplitBatchesDataset(ElementSpec spec, const DatasetPtr& input, int64_t parts) {
  return std::make_shared<Dataset>(
      "RebatchDataset", std::move(spec), std::vector{input}, kUnknown,
      [parts](const Opening& opening) { return std::make_unique<SplitIterator>(opening, parts); });
}

void DefineRebatchDatasets(OpTable& ops) {
  DefinePromotedDataset<SplitBatches>(
      ops,
      "RebatchDataset($input, num_replicas: int64) -> $dataset; $spec; use_fallback: bool = true");
  DefineDataset<Rebatch>(
      ops, "RebatchDatasetV2($input, batch_sizes: int64, drop_remainder: bool) -> $dataset; $spec");
}

}  // namespace headrace
