// Datasets whose function turns each element into a dataset.
#include <deque>

#include "kernels/data/closure.h"
#include "kernels/data/data.h"
#include "kernels/data/readahead.h"

namespace headrace {
namespace {

struct InterleaveOptions {
  int64_t cycle_length = 1;
  int64_t block_length = 1;
  // For a parallel interleave: how many datasets start before their turn, and how far each is read
  // ahead. The order of the elements is the same as without.
  int64_t early_starts = 0;
  int64_t buffer_size = 0;
};

// Takes a block from each member of a cycle in turn. A member that ends gives up its turn, and the
// input's next dataset takes its place when the turn comes round again.
class InterleaveIterator final : public Iterator {
 public:
  InterleaveIterator(const Opening& opening, const Closure& function, InterleaveOptions options)
      : input_(opening), function_(function, opening.context), options_(options), cycle_(1) {}

  bool Next(const Context& context, Element& out) override {
    while (true) {
      Member& member = cycle_[turn_];
      if (member.iterator == nullptr) Replace(context, member);
      if (member.iterator != nullptr) {
        if (member.iterator->Next(context, out)) break;
        member = {};
        --open_;
      } else if (open_ == 0) {
        return false;
      }
      PassTurn();
    }
    if (++taken_ >= options_.block_length) PassTurn();
    return true;
  }

  void Transfer(Archive& archive) override {
    function_.Transfer(archive);
    input_.Transfer(archive);
    TransferMembers(archive, cycle_);
    TransferMembers(archive, waiting_);
    archive.Index(turn_, std::ssize(cycle_) - 1);
    archive.Value(taken_);
    open_ = std::ranges::count_if(cycle_, [](const Member& m) { return m.iterator != nullptr; });
    for (const Member& m : waiting_) Archive::Check(m.iterator != nullptr || !m.error.ok());
  }

 private:
  struct Member {
    Element source;  // What the function was called with, to call it again on restoring.
    std::unique_ptr<Iterator> iterator;
    absl::Status error;  // Of one that could not be opened. It is reported in its turn.
  };

  void PassTurn() {
    taken_ = 0;
    if (++turn_ < std::ssize(cycle_)) return;
    if (turn_ < options_.cycle_length && !(input_.ended() && waiting_.empty())) {
      cycle_.emplace_back();
    } else {
      turn_ = 0;
    }
  }

  // Leaves `member` empty if the input has ended.
  void Replace(const Context& context, Member& member) {
    while (std::ssize(waiting_) <= options_.early_starts && !input_.ended()) {
      Member fresh;
      fresh.error = CatchElementError(context, [&] {
        input_.Use(context, [&](Element& source) {
          fresh.iterator = Open(context, source, /*start=*/true);
          fresh.source.swap(source);
        });
      });
      if (fresh.iterator != nullptr || !fresh.error.ok()) waiting_.push_back(std::move(fresh));
    }
    if (waiting_.empty()) return;
    member = std::move(waiting_.front());
    waiting_.pop_front();
    ThrowIfError(std::exchange(member.error, absl::OkStatus()));
    ++open_;
  }

  std::unique_ptr<Iterator> Open(const Context& context, const Element& source, bool start) const {
    Upstream upstream(DatasetIn(function_.RunForScalar(context, source, DType::kVariant)), context);
    if (options_.buffer_size == 0) return std::make_unique<Upstream>(std::move(upstream));
    auto readahead = std::make_unique<Readahead>(
        std::move(upstream), Readahead::Options{.capacity = options_.buffer_size});
    if (start) readahead->Start(context);
    return readahead;
  }

  void TransferMembers(Archive& archive, std::deque<Member>& members) const {
    members.resize(archive.Size(members.size()));
    for (Member& member : members) {
      archive.Values(member.source, member.error);
      if (!archive.Flag(member.iterator != nullptr)) continue;
      if (archive.restoring()) {
        member.iterator = Open(archive.context(), member.source, /*start=*/false);
      }
      member.iterator->Transfer(archive);
    }
  }

  Upstream input_;
  const BoundClosure function_;
  const InterleaveOptions options_;
  std::deque<Member> cycle_;  // It grows to cycle_length during the first round.
  std::deque<Member> waiting_;
  int64_t open_ = 0;
  int64_t turn_ = 0;
  int64_t taken_ = 0;  // In this turn.
};

DatasetPtr Interleaved(Call& c, InterleaveOptions options) {
  auto function = std::make_shared<const Closure>(c, "f");
  DatasetPtr interleaved =
      MakeDataset<InterleaveIterator>(c, {DatasetIn(c.input(0))}, kUnknown, *function, options);
  interleaved->expansion = std::move(function);
  return interleaved;
}

int NumCpus(const Call& c) { return c.context().device->pool().num_threads(); }

InterleaveOptions ReadLengths(const Call& c, int64_t tuned_cycle_length) {
  return {.cycle_length = PositiveInput(c, "cycle_length", tuned_cycle_length),
          .block_length = PositiveInput(c, "block_length")};
}

DatasetPtr FlatMap(Call& c) { return Interleaved(c, {}); }

DatasetPtr Interleave(Call& c) { return Interleaved(c, ReadLengths(c, NumCpus(c))); }

DatasetPtr InParallel(Call& c, InterleaveOptions options, int64_t calls, bool has_buffer_size) {
  constexpr int64_t kMaxEarlyStarts = 256;
  constexpr int64_t kMinTunedBuffer = 16;  // Enough to wake a reader only once in four elements.
  options.early_starts = std::min(calls, kMaxEarlyStarts);
  options.buffer_size = std::max(2 * options.block_length, kMinTunedBuffer);
  if (has_buffer_size) {
    options.buffer_size = PositiveInput(c, "buffer_output_elements", options.buffer_size);
  }
  return Interleaved(c, options);
}

template <bool kHasBufferSize>
DatasetPtr ParallelInterleave(Call& c) {
  // The cycle length decides the order, so the one that is chosen here must be TensorFlow's.
  const int cpus = NumCpus(c);
  const int64_t calls = PositiveInput(c, "num_parallel_calls", cpus);
  const bool tuned = c.inputs("num_parallel_calls")[0].ToInt() == kAutotune;
  const InterleaveOptions options =
      ReadLengths(c, tuned ? (2 * cpus + 2) / 3 : std::min<int64_t>(calls, cpus));
  Require(tuned || calls <= options.cycle_length, "num_parallel_calls is ", calls,
          ", but must not exceed cycle_length, which is ", options.cycle_length);
  return InParallel(c, options, std::min(calls, options.cycle_length), kHasBufferSize);
}

DatasetPtr LegacyParallelInterleave(Call& c) {
  const InterleaveOptions options = ReadLengths(c, NumCpus(c));
  return InParallel(c, options, options.cycle_length, /*has_buffer_size=*/true);
}

// The ops differ in the inputs that follow the lengths, and in the attrs around the common ones.
std::string InterleaveSignature(std::string_view name, std::string_view inputs,
                                std::string_view attrs) {
  return absl::StrCat(name, "($input, other_arguments: Targuments, cycle_length: int64, ",
                      "block_length: int64", inputs, ") -> $dataset; f: func; ", attrs,
                      "; $metadata");
}

}  // namespace

void DefineInterleaveDatasets(OpTable& ops) {
  const std::string calls = ", num_parallel_calls: int64";
  const std::string buffers = ", buffer_output_elements: int64, prefetch_input_elements: int64";
  constexpr std::string_view kPlain = "$captures; $spec";
  constexpr std::string_view kDeterministic = "deterministic: string = 'default'; $captures; $spec";
  DefineDataset<FlatMap>(ops,
                         "FlatMapDataset($input, other_arguments: Targuments) -> $dataset; f: func;"
                         " $captures; $spec; $metadata");
  DefineDataset<Interleave>(ops, InterleaveSignature("InterleaveDataset", "", kPlain));
  DefineDataset<ParallelInterleave<false>>(
      ops, InterleaveSignature("ParallelInterleaveDatasetV2", calls,
                               "$captures; $spec; sloppy: bool = false"));
  DefineDataset<ParallelInterleave<false>>(
      ops, InterleaveSignature("ParallelInterleaveDatasetV3", calls, kDeterministic));
  DefineDataset<ParallelInterleave<true>>(
      ops, InterleaveSignature("ParallelInterleaveDatasetV4", buffers + calls, kDeterministic));
  DefinePromotedDataset<LegacyParallelInterleave>(
      ops, InterleaveSignature("ParallelInterleaveDataset", ", sloppy: bool" + buffers, kPlain));
  DefineDataset<LegacyParallelInterleave>(
      ops, InterleaveSignature("LegacyParallelInterleaveDatasetV2", buffers, kDeterministic));
}

}  // namespace headrace
