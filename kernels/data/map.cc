// Datasets that call a function on each element.
#include <chrono>

#include "kernels/data/building_blocks.h"
#include "kernels/data/closure.h"
#include "kernels/data/data.h"
#include "kernels/data/readahead.h"

namespace headrace {
namespace {

// Runs a function that may end the sequence by reporting OUT_OF_RANGE, and returns false if it did.
// `in` may be `out`.
bool RunOrEnd(const BoundClosure& function, bool preserve_cardinality, const Context& context,
              const Element& in, Element& out) {
  try {
    out = function.Run(context, in);
    return true;
  } catch (const Error& error) {
    if (!absl::IsOutOfRange(error.status()) || context.cancellation->cancelled()) throw;
    Require(!preserve_cardinality,
            "The function reported OUT_OF_RANGE: ", error.status().message());
    return false;
  }
}

struct MapOptions {
  bool preserve_cardinality = false;
  int64_t workers = 0;  // None for a map that runs on its consumer's thread.
  bool tuned = false;
  bool ordered = true;
};

// A parallel map starts on its consumer's thread wherever that cannot be observed, and moves to
// workers once its elements prove slow enough to pay for the hand-over.
class MapIterator final : public Iterator {
 public:
  MapIterator(const Opening& opening, const Closure& function, MapOptions options)
      : input_(opening), function_(function, opening.context), options_(options) {
    if (options_.workers > 0 && !options_.tuned && function_.stateful()) MoveToWorkers();
  }

  bool Next(const Context& context, Element& out) override {
    if (workers_) return workers_->Next(context, out);
    if (options_.workers == 0) return MapHere(context, out);
    const Clock::time_point start = Clock::now();
    const bool present = MapHere(context, out);
    // No single element counts for much, since any may have met a busy machine.
    const Clock::duration time = std::min<Clock::duration>(Clock::now() - start, kPatience * 3 / 5);
    excess_ = std::max(excess_ + time - kHandOver, Clock::duration::zero());
    if (excess_ > kPatience) MoveToWorkers();
    return present;
  }

  void Transfer(Archive& archive) override {
    function_.Transfer(archive);
    if (!archive.Flag(workers_.has_value())) {
      Archive::Check(!workers_);
      return input_.Transfer(archive);
    }
    if (!workers_) MoveToWorkers();
    workers_->Transfer(archive);
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::microseconds kHandOver{20};  // About two thread wake-ups.
  static constexpr std::chrono::microseconds kPatience{1000};
  static constexpr int64_t kMaxWorkers = 1024;

  bool MapHere(const Context& context, Element& out) {
    bool present = false;
    input_.Use(context, [&](const Element& in) {
      present = RunOrEnd(function_, options_.preserve_cardinality, context, in, out);
    });
    return present;
  }

  void MoveToWorkers() {
    const int64_t workers = std::clamp<int64_t>(options_.workers, 1, kMaxWorkers);
    // Spare room keeps workers busy behind a slow element, but side effects would show it.
    const int64_t capacity = function_.stateful() && !options_.tuned ? workers : 2 * workers;
    auto transform = [function = function_, preserve = options_.preserve_cardinality](
                         const Context& context, Element& element) {
      return RunOrEnd(function, preserve, context, element, element);
    };
    workers_.emplace(std::move(input_),
                     Readahead::Options{capacity, workers, options_.ordered, std::move(transform)});
  }

  Upstream input_;  // Until `workers_` takes it over.
  const BoundClosure function_;
  const MapOptions options_;
  Clock::duration excess_{};
  std::optional<Readahead> workers_;
};

DatasetPtr Mapped(Call& c, MapOptions options) {
  const DatasetPtr input = DatasetIn(c.input(0));
  options.preserve_cardinality = c.attr<bool>("preserve_cardinality");
  auto function = std::make_shared<const Closure>(c, "f");
  DatasetPtr mapped = MakeDataset<MapIterator>(
      c, {input}, options.preserve_cardinality ? input->cardinality : kUnknown, *function, options);
  if (mapped->spec.types == std::vector{DType::kVariant}) mapped->expansion = std::move(function);
  return mapped;
}

DatasetPtr Map(Call& c) { return Mapped(c, {}); }

DatasetPtr ParallelMap(Call& c) {
  const Attrs& attrs = c.node().attrs;
  const int cpus = c.context().device->pool().num_threads();
  return Mapped(c, {.workers = PositiveInput(c, "num_parallel_calls", cpus),
                    .tuned = c.inputs("num_parallel_calls")[0].ToInt() == kAutotune,
                    .ordered = !attrs.GetOr("sloppy", false) &&
                               attrs.GetOr<std::string>("deterministic", "") != "false"});
}

DatasetPtr MapAndBatch(Call& c) { return BatchedDataset(c, ParallelMap(c)); }

// Filters, or with `stop` ends at the first element that fails the test.
class FilterIterator final : public Iterator {
 public:
  FilterIterator(const Opening& opening, const Closure& predicate, bool stop)
      : input_(opening), predicate_(predicate, opening.context), stop_(stop) {}

  bool Next(const Context& context, Element& out) override {
    bool passed = false;
    const auto test = [&](Element& in) {
      passed = predicate_.RunForScalar(context, in, DType::kBool).scalar<bool>();
      if (passed) out.swap(in);
    };
    while (input_.Use(context, test) && !passed && !stop_) {
    }
    return passed;
  }
  void Transfer(Archive& archive) override {
    predicate_.Transfer(archive);
    input_.Transfer(archive);
  }

 private:
  Upstream input_;
  const BoundClosure predicate_;
  const bool stop_;
};

template <bool kStop>
DatasetPtr Filter(Call& c) {
  return MakeDataset<FilterIterator>(c, {DatasetIn(c.input(0))}, kUnknown, Closure(c, "predicate"),
                                     kStop);
}

// The function maps a state and an element to the next state and an output.
class ScanIterator final : public Iterator {
 public:
  ScanIterator(const Opening& opening, const Closure& function, Element state, bool preserve)
      : input_(opening),
        function_(function, opening.context),
        preserve_cardinality_(preserve),
        state_(std::move(state)) {}

  bool Next(const Context& context, Element& out) override {
    bool present = false;
    input_.Use(context, [&](const Element& in) {
      out = state_;
      out.insert(out.end(), in.begin(), in.end());
      present = RunOrEnd(function_, preserve_cardinality_, context, out, out);
    });
    if (!present) return false;
    Require(out.size() > state_.size(), "The scan function must return a state and an element");
    std::move(out.begin(), out.begin() + state_.size(), state_.begin());
    out.erase(out.begin(), out.begin() + state_.size());
    return true;
  }
  void Transfer(Archive& archive) override {
    function_.Transfer(archive);
    archive.Value(state_);
    input_.Transfer(archive);
  }

 private:
  Upstream input_;
  const BoundClosure function_;
  const bool preserve_cardinality_;
  Element state_;
};

DatasetPtr Scan(Call& c) {
  const DatasetPtr input = DatasetIn(c.input(0));
  const std::span<const Tensor> state = c.inputs("initial_state");
  const bool preserve = c.attr<bool>("preserve_cardinality");
  return MakeDataset<ScanIterator>(c, {input}, preserve ? input->cardinality : kUnknown,
                                   Closure(c, "f"), Element(state.begin(), state.end()), preserve);
}

}  // namespace

void DefineMapDatasets(OpTable& ops) {
  DefinePromotedDataset<Map>(ops,
                             "MapDataset($input, other_arguments: Targuments) -> $dataset; f: func;"
                             " $captures; $spec; use_inter_op_parallelism: bool = true;"
                             " preserve_cardinality: bool = false; force_synchronous: bool = false;"
                             " $metadata");
  DefineDataset<ParallelMap>(
      ops,
      "ParallelMapDataset($input, other_arguments: Targuments, num_parallel_calls: int32)"
      " -> $dataset; f: func; $captures; $spec; use_inter_op_parallelism: bool = true;"
      " sloppy: bool = false; preserve_cardinality: bool = false; $metadata");
  DefineDataset<ParallelMap>(
      ops,
      "ParallelMapDatasetV2($input, other_arguments: Targuments, num_parallel_calls: int64)"
      " -> $dataset; f: func; $captures; $spec; use_inter_op_parallelism: bool = true;"
      " deterministic: string = 'default'; preserve_cardinality: bool = false;"
      " use_unbounded_threadpool: bool = false; $metadata");
  DefinePromotedDataset<MapAndBatch>(
      ops,
      "MapAndBatchDataset($input, other_arguments: Targuments, batch_size: int64,"
      " num_parallel_calls: int64, drop_remainder: bool) -> $dataset; f: func; $captures; $spec;"
      " preserve_cardinality: bool = false; $metadata");
  DefineDataset<Filter<false>>(ops,
                               "FilterDataset($input, other_arguments: Targuments) -> $dataset;"
                               " predicate: func; $captures; $spec; $metadata");
  DefinePromotedDataset<Filter<true>>(ops,
                                      "TakeWhileDataset($input, other_arguments: Targuments)"
                                      " -> $dataset; predicate: func; $captures; $spec; $metadata");
  constexpr std::string_view kScan =
      "ScanDataset($input, initial_state: Tstate, other_arguments: Targuments) -> $dataset;"
      " f: func; Tstate: list(type) >= 1; $captures; $spec; preserve_cardinality: bool = false";
  DefineDataset<Scan>(ops, absl::StrCat(kScan, "; use_default_device: bool = true; $metadata"));
  DefineDataset<Scan>(ops, absl::StrCat("Experimental", kScan));
}

}  // namespace headrace
