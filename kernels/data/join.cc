// Datasets with several inputs.
#include "kernels/data/data.h"
#include "kernels/data/dataset.h"

namespace headrace {
namespace {

std::vector<Upstream> OpenAll(const Opening& opening) {
  std::vector<Upstream> inputs;
  inputs.reserve(opening.dataset.inputs.size());
  for (const DatasetPtr& input : opening.dataset.inputs)
    inputs.emplace_back(input, opening.context);
  return inputs;
}

class ZipIterator final : public Iterator {
 public:
  explicit ZipIterator(const Opening& opening) : inputs_(OpenAll(opening)) {}

  // Every input advances even if one fails, so that they stay in step.
  bool Next(const Context& context, Element& out) override {
    for (; next_ < std::ssize(inputs_); ++next_) {
      bool present = true;
      error_.Update(
          CatchElementError(context, [&] { present = inputs_[next_].Next(context, out); }));
      if (!present && error_.ok()) return false;
      if (error_.ok()) std::ranges::move(out, std::back_inserter(partial_));
    }
    next_ = 0;
    out.swap(partial_);
    partial_.clear();
    ThrowIfError(std::exchange(error_, absl::OkStatus()));
    return true;
  }
  void Transfer(Archive& archive) override {
    archive.Index(next_, std::ssize(inputs_));
    archive.Values(partial_, error_);
    for (Upstream& input : inputs_) input.Transfer(archive);
  }

 private:
  std::vector<Upstream> inputs_;
  int64_t next_ = 0;
  Element partial_;
  absl::Status error_;
};

DatasetPtr Zip(Call& c) {
  std::vector<DatasetPtr> inputs = DatasetsIn(c.inputs());
  int64_t count = kInfinite;
  for (const DatasetPtr& input : inputs) {
    const int64_t other = input->cardinality;
    if (other != kInfinite) count = count == kInfinite ? other : std::min(count, other);
  }
  return MakeDataset<ZipIterator>(c, std::move(inputs), count);
}

class ConcatenateIterator final : public Iterator {
 public:
  explicit ConcatenateIterator(const Opening& opening)
      : input_(opening), second_(opening.dataset.inputs[1]) {}

  bool Next(const Context& context, Element& out) override {
    if (input_.Next(context, out)) return true;
    if (second_ == nullptr) return false;
    OpenSecond(context);
    return input_.Next(context, out);
  }
  void Transfer(Archive& archive) override {
    if (archive.Flag(second_ == nullptr) && archive.restoring()) OpenSecond(archive.context());
    input_.Transfer(archive);
  }

 private:
  void OpenSecond(const Context& context) {
    input_ = Upstream(second_, context);
    second_ = nullptr;
  }

  Upstream input_;
  DatasetPtr second_;  // Null once it is open.
};

DatasetPtr Concatenate(Call& c) {
  std::vector<DatasetPtr> inputs = DatasetsIn(c.inputs());
  ElementSpec{.types = inputs[0]->spec.types}.RequireCompatible(inputs[1]->spec);
  const int64_t first = inputs[0]->cardinality, second = inputs[1]->cardinality;
  int64_t count = 0;
  if (first == kInfinite || second == kInfinite) {
    count = kInfinite;
  } else if (first < 0 || second < 0 || __builtin_add_overflow(first, second, &count)) {
    count = kUnknown;
  }
  return MakeDataset<ConcatenateIterator>(c, std::move(inputs), count);
}

// The first input says from which of the others each element comes.
class DirectedIterator final : public Iterator {
 public:
  DirectedIterator(const Opening& opening, bool stop_on_empty)
      : inputs_(OpenAll(opening)), stop_on_empty_(stop_on_empty) {}

  bool Next(const Context& context, Element& out) override {
    bool present = false;
    const auto pull = [&](const Element& choice) {
      Require(choice.size() == 1, "The selector must yield scalars");
      const int64_t index = choice[0].scalar<int64_t>();
      Require(0 <= index && index < std::ssize(inputs_) - 1, "The selector chose dataset ", index,
              ", but there are ", inputs_.size() - 1);
      present = inputs_[index + 1].Next(context, out);
    };
    while (inputs_[0].Use(context, pull) && !present) {
      if (stop_on_empty_ || std::all_of(inputs_.begin() + 1, inputs_.end(),
                                        [](const Upstream& input) { return input.ended(); })) {
        break;
      }
    }
    return present;
  }
  void Transfer(Archive& archive) override {
    for (Upstream& input : inputs_) input.Transfer(archive);
  }

 private:
  std::vector<Upstream> inputs_;
  const bool stop_on_empty_;
};

DatasetPtr DirectedInterleave(Call& c) {
  std::vector<DatasetPtr> inputs = DatasetsIn(c.inputs());
  ElementSpec{{DType::kInt64}, {Shape()}}.RequireCompatible(inputs[0]->spec);
  const bool infinite = std::ranges::all_of(
      inputs, [](const DatasetPtr& input) { return input->cardinality == kInfinite; });
  return MakeDataset<DirectedIterator>(c, std::move(inputs), infinite ? kInfinite : kUnknown,
                                       c.node().attrs.GetOr("stop_on_empty_dataset", false));
}

}  // namespace

void DefineJoinDatasets(OpTable& ops) {
  DefineDataset<Zip>(
      ops, "ZipDataset(input_datasets: N*variant) -> $dataset; $spec; N: int >= 1; $metadata");
  DefineDataset<Concatenate>(
      ops, "ConcatenateDataset($input, another_dataset: variant) -> $dataset; $spec; $metadata");
  constexpr std::string_view kDirected =
      "DirectedInterleaveDataset(selector_$input, data_input_datasets: N*variant) -> $dataset;"
      " $spec; N: int >= 1";
  DefineDataset<DirectedInterleave>(
      ops, absl::StrCat(kDirected, "; stop_on_empty_dataset: bool = false"));
  DefineDataset<DirectedInterleave>(ops, absl::StrCat("Experimental", kDirected));
}

}  // namespace headrace
