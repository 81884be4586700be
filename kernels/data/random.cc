// Datasets that draw random numbers. A seed gives the order that it gives in TensorFlow.
#include <deque>
#include <limits>

#include "kernels/data/building_blocks.h"
#include "kernels/data/data.h"
#include "kernels/data/seeds.h"

namespace headrace {
namespace {

class ShuffleIterator final : public Iterator {
 public:
  ShuffleIterator(const Opening& opening, int64_t capacity)
      : input_(opening), capacity_(capacity), random_(opening.dataset.seeds) {}

  bool Next(const Context& context, Element& out) override {
    while (std::ssize(buffer_) < capacity_ && input_.Next(context, out)) {
      buffer_.push_back(std::move(out));
    }
    if (buffer_.empty()) return false;
    buffer_[random_.Next() % buffer_.size()].swap(buffer_.front());
    out = std::move(buffer_.front());
    buffer_.pop_front();
    return true;
  }
  void Transfer(Archive& archive) override {
    archive.List(buffer_);
    random_.Transfer(archive);
    input_.Transfer(archive);
  }

 private:
  Upstream input_;
  const int64_t capacity_;
  SeededStream random_;
  std::deque<Element> buffer_;
};

class RandomIterator final : public Iterator {
 public:
  explicit RandomIterator(const Opening& opening) : random_(opening.dataset.seeds) {}

  bool Next(const Context& /*context*/, Element& out) override {
    SetSingle(out, Tensor::Scalar<int64_t>(random_.Next()));
    return true;
  }
  void Transfer(Archive& archive) override { random_.Transfer(archive); }

 private:
  SeededStream random_;
};

// Gives `dataset` the op's seed_generator, if it has one that exists. Otherwise the seeds are the
// inputs from `first` on, or fresh ones if that is negative.
DatasetPtr Seeded(const Call& c, DatasetPtr dataset, int first, bool varies) {
  const Tensor& last = c.inputs().back();
  if (last.dtype() == DType::kResource) {
    dataset->seeds_outlive_iterators = true;
    dataset->seeds = std::dynamic_pointer_cast<SeedSequence>(HandleOf(last).owned);
  }
  if (dataset->seeds != nullptr) return dataset;
  SeedSequence::Seeds seeds;
  if (first >= 0) seeds = {c.ScalarInt(first), c.ScalarInt(first + 1)};
  dataset->seeds = std::make_shared<SeedSequence>(seeds, varies);
  return dataset;
}

template <int kFirstSeed>
DatasetPtr Shuffle(Call& c) {
  const DatasetPtr input = DatasetIn(c.input(0));
  const int64_t capacity = c.ScalarInt(1) == kUnknown ? std::numeric_limits<int64_t>::max()
                                                      : PositiveInput(c, "buffer_size");
  return Seeded(c, MakeDataset<ShuffleIterator>(c, {input}, input->cardinality, capacity),
                kFirstSeed, c.node().attrs.GetOr("reshuffle_each_iteration", true));
}

DatasetPtr ShuffleAndRepeat(Call& c) {
  const int64_t count = PositiveInput(c, "count", /*tuned=*/1);
  return RepeatedDataset(c, Shuffle<2>(c), c.ScalarInt(4) == kInfinite ? kInfinite : count);
}

DatasetPtr Random(Call& c) {
  return Seeded(c, MakeDataset<RandomIterator>(c, {}, kInfinite), 0,
                c.node().attrs.GetOr("rerandomize_each_iteration", false));
}

void AnonymousSeeds(Call& c) {
  ResourceHandle handle =
      c.context().resources->MakeHandle("", ResourceManager::PrivateName(c.node().name));
  handle.owned = std::make_shared<SeedSequence>(SeedSequence::Seeds{c.ScalarInt(0), c.ScalarInt(1)},
                                                c.num_inputs() == 2 || c.Scalar<bool>(2));
  c.set_output(0, HandleTensor(std::move(handle)));
  c.Allocate(1, {});
}

void DefineSeedGenerators(OpTable& ops) {
  for (const std::string_view head :
       {"AnonymousRandomSeedGenerator(seed: int64, seed2: int64)",
        "AnonymousSeedGenerator(seed: int64, seed2: int64, reshuffle: bool)"}) {
    ops.Define(absl::StrCat(head, " -> (handle: resource, deleter: variant)"))
        .Stateful()
        .Cpu(AnonymousSeeds);
  }
}

}  // namespace

void DefineRandomDatasets(OpTable& ops) {
  const std::string seeded = "($input, buffer_size: int64, seed: int64, seed2: int64";
  const std::string tail = ") -> $dataset; reshuffle_each_iteration: bool = true; $spec; $metadata";
  DefineDataset<Shuffle<2>>(ops, "ShuffleDataset" + seeded + tail);
  DefineDataset<Shuffle<-1>>(ops,
                             "ShuffleDatasetV2($input, buffer_size: int64,"
                             " seed_generator: resource) -> $dataset; $spec; $metadata")
      .Stateful();
  DefineDataset<Shuffle<2>>(ops, "ShuffleDatasetV3" + seeded + ", seed_generator: resource" + tail)
      .Stateful();
  DefineDataset<ShuffleAndRepeat>(ops, "ShuffleAndRepeatDataset" + seeded +
                                           ", count: int64) -> $dataset; $spec;"
                                           " reshuffle_each_iteration: bool = true; $metadata");
  DefineDataset<ShuffleAndRepeat>(
      ops, "ShuffleAndRepeatDatasetV2" + seeded + ", count: int64, seed_generator: resource" + tail)
      .Stateful();
  DefinePromotedDataset<Random>(
      ops, "RandomDataset(seed: int64, seed2: int64) -> $dataset; $spec; $metadata",
      /*stateful=*/true);
  DefineDataset<Random>(ops,
                        "RandomDatasetV2(seed: int64, seed2: int64, seed_generator: resource)"
                        " -> $dataset; rerandomize_each_iteration: bool = false; $spec; $metadata")
      .Stateful();
  DefineSeedGenerators(ops);
}

}  // namespace headrace
