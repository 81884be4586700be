// Ops by which tf.distribute inspects a pipeline and divides it among workers. Every worker must
// come to the same division, whichever server it runs, so the datasets that each op looks through
// are those that TensorFlow's does.
#include <algorithm>

#include "absl/strings/strip.h"
#include "kernels/data/building_blocks.h"
#include "kernels/data/closure.h"
#include "kernels/data/data.h"

namespace headrace {
namespace {

// A family is the name of an op without "Experimental", "Dataset" and the version.
bool IsOneOf(const Dataset& dataset, std::initializer_list<std::string_view> families) {
  const std::string_view name = absl::StripPrefix(dataset.kind, "Experimental");
  return std::ranges::count(families, name.substr(0, name.find("Dataset"))) > 0;
}

// -1 if it is not known.
int64_t BatchSizeOf(const Dataset& dataset) {
  if (IsOneOf(dataset, {"Batch", "PaddedBatch", "MapAndBatch"})) return dataset.batch_size;
  if (!IsOneOf(dataset,
               {"AssertCardinality", "Cache", "Concatenate", "Filter", "ParseExample", "Prefetch",
                "Repeat", "Shard", "Shuffle", "ShuffleAndRepeat", "Skip", "Take", "Zip"})) {
    return -1;
  }
  const int64_t size = BatchSizeOf(*dataset.inputs[0]);
  for (size_t i = 1; i < dataset.inputs.size(); ++i) {
    if (BatchSizeOf(*dataset.inputs[i]) != size) return -1;
  }
  return size;
}

// The same transformation of other inputs.
DatasetPtr Over(const Dataset& dataset, std::vector<DatasetPtr> inputs) {
  const bool keeps_count =
      dataset.cardinality == kInfinite || IsOneOf(dataset, {"AssertCardinality"});
  int64_t count = keeps_count ? dataset.cardinality : kUnknown;
  if (IsOneOf(dataset, {"Prefetch"})) count = inputs[0]->cardinality;
  // The constructor measures the new pipeline.
  const Dataset measured(dataset.kind, {}, std::move(inputs), count, nullptr);
  auto copy = std::make_shared<Dataset>(dataset);
  copy->inputs = measured.inputs;
  copy->cardinality = count;
  copy->depth = measured.depth;
  copy->tree_size = measured.tree_size;
  if (copy->fresh_factory != nullptr) copy->factory = copy->fresh_factory();
  return copy;
}

// Replaces each input by `rewrite` of it. Gives null if that does.
DatasetPtr WithInputs(const DatasetPtr& dataset,
                      absl::FunctionRef<DatasetPtr(const DatasetPtr&)> rewrite) {
  std::vector<DatasetPtr> inputs;
  for (const DatasetPtr& input : dataset->inputs) {
    if (inputs.emplace_back(rewrite(input)) == nullptr) return nullptr;
  }
  return inputs == dataset->inputs ? dataset : Over(*dataset, std::move(inputs));
}

// Keeps the options of a dataset that a rewrite leaves out.
DatasetPtr InPlaceOf(const Dataset& removed, DatasetPtr replacement) {
  if (replacement == nullptr || removed.options.empty()) return replacement;
  auto copy = std::make_shared<Dataset>(*replacement);
  copy->options += removed.options;
  return copy;
}

// Whether a dataset's function reads files. A kernel cannot look into a function, so this calls it
// on an element of zeros and empty strings. Making a dataset opens no file.
bool ExpandsToFiles(const Dataset& dataset, const Context& context, int nesting = 0) {
  constexpr int kMaxNesting = 8;
  if (dataset.expansion == nullptr || nesting > kMaxNesting) return false;
  const ElementSpec& spec = dataset.inputs[0]->spec;
  if (spec.shapes.size() != spec.types.size()) return false;
  DatasetPtr expanded;
  CatchElementError(context, [&] {
    Element blank;
    for (size_t i = 0; i < spec.types.size(); ++i) {
      Shape shape;
      for (const int64_t size : spec.shapes[i].dims()) shape.Append(size < 0 ? 1 : size);
      blank.push_back(Tensor::Zeros(spec.types[i], std::move(shape)));
    }
    const BoundClosure function(*dataset.expansion, context);
    expanded = DatasetIn(function.RunForScalar(context, blank, DType::kVariant));
  }).IgnoreError();
  std::vector<const Dataset*> pending;
  if (expanded != nullptr) pending.push_back(expanded.get());
  while (!pending.empty()) {
    const Dataset& part = *pending.back();
    pending.pop_back();
    if (IsOneOf(part, {"FixedLengthRecord", "TextLine", "TFRecord"}) ||
        ExpandsToFiles(part, context, nesting + 1)) {
      return true;
    }
    for (const DatasetPtr& input : part.inputs) pending.push_back(input.get());
  }
  return false;
}

bool Interleaves(const Dataset& dataset) {
  return IsOneOf(dataset,
                 {"FlatMap", "Interleave", "LegacyParallelInterleave", "ParallelInterleave"});
}

// Whether the search for files to shard goes on to the dataset's inputs.
bool PassesFilesOn(const Dataset& dataset) {
  return Interleaves(dataset) ||
         IsOneOf(dataset, {"Batch", "Cache", "Concatenate", "Filter", "Map", "MapAndBatch",
                           "PaddedBatch", "ParallelBatch", "ParallelMap", "ParseExample"}) ||
         IsOneOf(dataset, {"Prefetch", "Rebatch", "Repeat", "Shard", "Shuffle", "ShuffleAndRepeat",
                           "Skip", "Take", "Unbatch", "Window", "Zip"});
}

// Upstream of an interleave, the elements of another one over given tensors count as files' names.
// Returns that one, or null.
const Dataset* FindListing(const Dataset& interleave) {
  const Dataset* dataset = interleave.inputs[0].get();
  for (; PassesFilesOn(*dataset) && dataset->inputs.size() == 1;
       dataset = dataset->inputs[0].get()) {
    if (Interleaves(*dataset) && IsOneOf(*dataset->inputs[0], {"Tensor", "TensorSlice"}))
      return dataset;
  }
  return nullptr;
}

// Rewrites pipelines to yield one worker's share.
class Sharder {
 public:
  explicit Sharder(const Call& c)
      : context_(c.context()),
        workers_(PositiveInput(c, "num_workers")),
        index_(c.ScalarInt(2)),
        replicas_(c.node().attrs.GetOr<int64_t>("num_replicas", 0)) {
    Require(0 <= index_ && index_ < workers_, "index must be between 0 and ", workers_ - 1,
            ", but is ", index_);
  }

  bool one_worker() const { return workers_ == 1; }
  bool one_replica() const { return one_worker() && replicas_ <= 1; }

  // Shards the names of the files. Gives null if the pipeline does not start from any.
  DatasetPtr ByFile(const DatasetPtr& dataset) const {
    if (IsOneOf(*dataset, {"AssertCardinality"})) {
      return InPlaceOf(*dataset, ByFile(dataset->inputs[0]));
    }
    if (const Dataset* listing = Interleaves(*dataset) ? FindListing(*dataset) : nullptr) {
      return ShardAfter(dataset, *listing);
    }
    if (ExpandsToFiles(*dataset, context_)) return Over(*dataset, {ShardNames(dataset->inputs[0])});
    if (!PassesFilesOn(*dataset)) return nullptr;
    return WithInputs(dataset, [&](const DatasetPtr& input) { return ByFile(input); });
  }

  // Shards the elements, ahead of any final prefetching.
  DatasetPtr ByData(const DatasetPtr& dataset) const {
    if (IsOneOf(*dataset, {"Prefetch"})) return Over(*dataset, {ByData(dataset->inputs[0])});
    if (dataset->kind != "RebatchDatasetV2") return Shard(dataset);
    // Its sizes are those of one worker, but all workers must cut the batches alike.
    Require(replicas_ > 0, "To shard a rebatched dataset by data, num_replicas must be at least 1,",
            " but is ", replicas_);
    ElementSpec spec = dataset->spec;
    for (PartialShape& shape : spec.shapes) {
      if (shape.rank() < 1) continue;
      std::vector<int64_t> dims = shape.dims();
      dims[0] = -1;
      shape = PartialShape(std::move(dims));
    }
    return InPlaceOf(*dataset,
                     Shard(SplitBatchesDataset(std::move(spec), dataset->inputs[0], replicas_)));
  }

  DatasetPtr ByHint(const DatasetPtr& dataset) const {
    if (dataset->kind == kShardHintKind) {
      return InPlaceOf(*dataset, Shard(ByHint(dataset->inputs[0])));
    }
    return WithInputs(dataset, [&](const DatasetPtr& input) { return ByHint(input); });
  }

 private:
  DatasetPtr Shard(const DatasetPtr& dataset) const {
    return ShardedDataset(dataset, workers_, index_, /*require_non_empty=*/true);
  }

  DatasetPtr ShardAfter(const DatasetPtr& dataset, const Dataset& listing) const {
    if (dataset.get() == &listing) return Shard(dataset);
    return Over(*dataset, {ShardAfter(dataset->inputs[0], listing)});
  }

  // Workers may shuffle differently, so the names are sharded first and shuffled afterwards.
  DatasetPtr ShardNames(const DatasetPtr& names) const {
    DatasetPtr shuffle;
    DatasetPtr sharded = Shard(Unshuffled(names, shuffle));
    if (shuffle == nullptr) return sharded;
    DatasetPtr shuffled = Over(*shuffle, {std::move(sharded)});
    shuffled->spec = names->spec;
    shuffled->cardinality = shuffled->inputs[0]->cardinality;
    return shuffled;
  }

  // Sets `removed` to the shuffle that is furthest upstream.
  static DatasetPtr Unshuffled(const DatasetPtr& dataset, DatasetPtr& removed) {
    if (!IsOneOf(*dataset, {"Shuffle"})) {
      return WithInputs(dataset,
                        [&](const DatasetPtr& input) { return Unshuffled(input, removed); });
    }
    removed = dataset;
    return InPlaceOf(*dataset, Unshuffled(dataset->inputs[0], removed));
  }

  const Context& context_;
  const int64_t workers_;
  const int64_t index_;
  const int64_t replicas_;
};

DatasetPtr AutoShard(Call& c) {
  enum Policy : int8_t { kOff = -1, kAuto, kFile, kData, kHint };
  const Sharder sharder(c);
  DatasetPtr input = DatasetIn(c.input(0));
  const int64_t policy = c.attr<int64_t>("auto_shard_policy");
  Require(kOff <= policy && policy <= kHint, "There is no auto_shard_policy ", policy);
  if (policy == kOff || (policy == kFile && sharder.one_worker()) ||
      (policy == kAuto && sharder.one_replica())) {
    return input;
  }
  if (policy == kHint) return sharder.ByHint(input);
  if (policy == kData) return sharder.ByData(input);
  if (DatasetPtr sharded = sharder.ByFile(input)) return sharded;
  if (policy == kAuto) return sharder.ByData(input);
  Fail(
      Code::kNotFound,
      "The dataset cannot be sharded by file, since it does not start from a list of files that it "
      "reads. Set the option experimental_distribute.auto_shard_policy to DATA or OFF");
}

void ComputeBatchSize(Call& c) { c.output<int64_t>(0)[0] = BatchSizeOf(*DatasetIn(c.input(0))); }

}  // namespace

void DefineDistributionOps(OpTable& ops) {
  constexpr std::string_view kAutoShard =
      "AutoShardDataset($input, num_workers: int64, index: int64) -> $dataset;"
      " auto_shard_policy: int = 0; $spec";
  DefineDataset<AutoShard>(ops, absl::StrCat(kAutoShard, "; num_replicas: int = 0")).Blocking();
  DefineDataset<AutoShard>(ops, absl::StrCat("Experimental", kAutoShard)).Blocking();
  DefineDataOp(ops, "ComputeBatchSize($input) -> (batch_size: int64)")
      .Shape(kScalars)
      .Cpu(ComputeBatchSize);
}

}  // namespace headrace
