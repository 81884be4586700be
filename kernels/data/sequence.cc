// Datasets that choose among their input's elements without calling a function.
#include "absl/container/flat_hash_set.h"
#include "kernels/data/building_blocks.h"
#include "kernels/data/data.h"

namespace headrace {
namespace {

class RepeatIterator final : public Iterator {
 public:
  RepeatIterator(const Opening& opening, int64_t count)
      : input_(opening),
        count_(opening.dataset.cardinality == 0 ? 0 : count),
        spare_pass_(opening.dataset.inputs[0]->seeds == nullptr) {}

  bool Next(const Context& context, Element& out) override {
    while (count_ < 0 || pass_ < count_) {
      if (input_.Next(context, out)) return produced_ = true;
      if (count_ < 0 && !produced_) return false;
      produced_ = false;
      if (++pass_ != count_ || spare_pass_) input_.Reopen(context);
    }
    return false;
  }
  void Transfer(Archive& archive) override {
    archive.Values(pass_, produced_);
    input_.Transfer(archive);
  }

 private:
  Upstream input_;
  const int64_t count_;
  // TensorFlow opens one pass too many, except directly over a shuffle. That uses up a seed of each
  // shuffle further upstream, which shows when the repeat is itself repeated.
  const bool spare_pass_;
  int64_t pass_ = 0;
  bool produced_ = false;  // In this pass.
};

DatasetPtr Repeat(Call& c) { return RepeatedDataset(c, DatasetIn(c.input(0)), c.ScalarInt(1)); }

// Yields the elements at positions first, first + stride and so on, but at most `limit` of them.
struct Selection {
  int64_t first = 0;
  int64_t stride = 1;
  int64_t limit = -1;      // Negative for none.
  int64_t min_inputs = 0;  // A shorter input is an error, unless it yields nothing.
};

class SelectIterator final : public Iterator {
 public:
  SelectIterator(const Opening& opening, Selection selection)
      : input_(opening), selection_(selection), to_skip_(selection.first) {}

  bool Next(const Context& context, Element& out) override {
    if (produced_ == selection_.limit) return false;
    while (input_.Next(context, out)) {
      ++consumed_;
      if (to_skip_-- > 0) continue;
      to_skip_ = selection_.stride - 1;
      ++produced_;
      return true;
    }
    Require(produced_ == 0 || consumed_ >= selection_.min_inputs, "The dataset has ", consumed_,
            " elements, too few to give one to each of ", selection_.min_inputs, " shards");
    return false;
  }
  void Transfer(Archive& archive) override {
    archive.Values(to_skip_, consumed_, produced_);
    input_.Transfer(archive);
  }

 private:
  Upstream input_;
  const Selection selection_;
  int64_t to_skip_;
  int64_t consumed_ = 0;
  int64_t produced_ = 0;
};

DatasetPtr Selected(std::string kind, ElementSpec spec, const DatasetPtr& input,
                    Selection selection) {
  int64_t count = input->cardinality;
  if (count >= 0) {
    count = count <= selection.first ? 0 : (count - selection.first - 1) / selection.stride + 1;
  }
  if (selection.limit >= 0 && count != kUnknown) {
    count = count == kInfinite ? selection.limit : std::min(count, selection.limit);
  }
  return std::make_shared<Dataset>(std::move(kind), std::move(spec), std::vector{input}, count,
                                   [selection](const Opening& opening) {
                                     return std::make_unique<SelectIterator>(opening, selection);
                                   });
}

DatasetPtr Select(Call& c, Selection selection) {
  return Selected(c.node().op_name, ElementSpec::Of(c.node()), DatasetIn(c.input(0)), selection);
}

DatasetPtr Take(Call& c) { return Select(c, {.limit = c.ScalarInt(1)}); }

DatasetPtr Skip(Call& c) {
  const int64_t count = c.ScalarInt(1);
  return Select(c, count < 0 ? Selection{.limit = 0} : Selection{.first = count});
}

DatasetPtr Shard(Call& c) {
  constexpr int64_t kHint = -1;
  const DatasetPtr input = DatasetIn(c.input(0));
  if (c.ScalarInt(1) != kHint) {
    return ShardedDataset(input, PositiveInput(c, "num_shards"), c.ScalarInt(2),
                          c.attr<bool>("require_non_empty"));
  }
  return std::make_shared<Dataset>(
      std::string(kShardHintKind), input->spec, std::vector{input}, kUnknown,
      [](const Opening& /*opening*/) -> std::unique_ptr<Iterator> {
        Fail(Code::kFailedPrecondition,
             "SHARD_HINT needs a dataset that is distributed with the auto-shard policy HINT");
      });
}

class IgnoreErrorsIterator final : public Iterator {
 public:
  explicit IgnoreErrorsIterator(const Opening& opening) : input_(opening) {}

  bool Next(const Context& context, Element& out) override {
    bool present = false;
    while (!CatchElementError(context, [&] { present = input_.Next(context, out); }).ok()) {
    }
    return present;
  }
  void Transfer(Archive& archive) override { input_.Transfer(archive); }

 private:
  Upstream input_;
};

DatasetPtr IgnoreErrors(Call& c) {
  return MakeDataset<IgnoreErrorsIterator>(c, {DatasetIn(c.input(0))}, kUnknown);
}

class UniqueIterator final : public Iterator {
 public:
  explicit UniqueIterator(const Opening& opening) : input_(opening) {}

  bool Next(const Context& context, Element& out) override {
    while (input_.Next(context, out)) {
      Require(out.size() == 1, "Only elements of one component can be made unique");
      if (seen_.insert(Identity(out[0])).second) return true;
    }
    return false;
  }
  void Transfer(Archive& archive) override {
    std::vector<std::string> seen(seen_.begin(), seen_.end());
    archive.List(seen);
    seen_.insert(seen.begin(), seen.end());
    input_.Transfer(archive);
  }

 private:
  static std::string Identity(const Tensor& tensor) {
    std::string bytes = tensor.shape().ToString();
    if (IsPlain(tensor.dtype())) return bytes.append(tensor.raw<char>(), tensor.num_bytes());
    for (const std::string& text : tensor.flat<std::string>()) {
      absl::StrAppend(&bytes, text.size(), ":", text);
    }
    return bytes;
  }

  Upstream input_;
  absl::flat_hash_set<std::string> seen_;
};

DatasetPtr Unique(Call& c) {
  const DatasetPtr input = DatasetIn(c.input(0));
  const std::vector<DType>& types = input->spec.types;
  Require(types.size() == 1 && (types[0] == DType::kInt32 || types[0] == DType::kInt64 ||
                                types[0] == DType::kString),
          "Only a dataset with one component of int32, int64 or string can be made unique");
  return MakeDataset<UniqueIterator>(c, {input}, kUnknown);
}

class AssertCardinalityIterator final : public Iterator {
 public:
  explicit AssertCardinalityIterator(const Opening& opening)
      : input_(opening), expected_(opening.dataset.cardinality) {}

  bool Next(const Context& context, Element& out) override {
    const bool present = input_.Next(context, out);
    seen_ += present;
    if (present ? expected_ != kInfinite && seen_ > expected_ : seen_ != expected_) {
      Fail(Code::kFailedPrecondition, "The dataset was asserted to have a cardinality of ",
           expected_, ", but has ", present ? "at least " : "only ", seen_, " elements");
    }
    return present;
  }
  void Transfer(Archive& archive) override {
    archive.Value(seen_);
    input_.Transfer(archive);
  }

 private:
  Upstream input_;
  const int64_t expected_;
  int64_t seen_ = 0;
};

DatasetPtr AssertCardinality(Call& c) {
  return MakeDataset<AssertCardinalityIterator>(c, {DatasetIn(c.input(0))},
                                                std::max(c.ScalarInt(1), kUnknown));
}

}  // namespace

DatasetPtr RepeatedDataset(const Call& c, const DatasetPtr& input, int64_t count) {
  int64_t total = input->cardinality;
  if (count == 0 || total == 0) {
    total = 0;
  } else if (count < 0) {
    total = kInfinite;
  } else if (total > 0 && __builtin_mul_overflow(total, count, &total)) {
    total = kUnknown;
  }
  return MakeDataset<RepeatIterator>(c, {input}, total, count);
}

DatasetPtr ShardedDataset(const DatasetPtr& input, int64_t shards, int64_t index,
                          bool require_non_empty) {
  Require(0 <= index && index < shards, "The shard index must be between 0 and ", shards - 1,
          ", but is ", index);
  return Selected("ShardDataset", input->spec, input,
                  {.first = index, .stride = shards, .min_inputs = require_non_empty ? shards : 0});
}

void DefineSequenceDatasets(OpTable& ops) {
  DefineDataset<Repeat>(ops, "RepeatDataset($input, count: int64) -> $dataset; $spec; $metadata");
  DefineDataset<Take>(ops, "TakeDataset($input, count: int64) -> $dataset; $spec; $metadata");
  DefineDataset<Skip>(ops, "SkipDataset($input, count: int64) -> $dataset; $spec; $metadata");
  DefineDataset<Shard>(ops,
                       "ShardDataset($input, num_shards: int64, index: int64) -> $dataset;"
                       " require_non_empty: bool = false; $spec; $metadata");
  DefinePromotedDataset<IgnoreErrors>(
      ops, "IgnoreErrorsDataset($input) -> $dataset; $spec; log_warning: bool = false");
  DefinePromotedDataset<Unique>(ops, "UniqueDataset($input) -> $dataset; $spec; $metadata");
  DefineDataset<AssertCardinality>(
      ops, "AssertCardinalityDataset($input, cardinality: int64) -> $dataset; $spec");
}

}  // namespace headrace
