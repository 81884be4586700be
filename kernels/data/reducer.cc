// The dataset that folds all elements of each key into one.
#include <map>

#include "kernels/data/closure.h"
#include "kernels/data/data.h"
#include "kernels/data/dataset.h"

namespace headrace {
namespace {

// Reads its whole input, and then yields the results in the order of their keys.
class ReducerIterator final : public Iterator {
 public:
  ReducerIterator(const Opening& opening, const Closure& key, const Closure& start,
                  const Closure& reduce, const Closure& finish)
      : input_(opening),
        key_(key, opening.context),
        start_(start, opening.context),
        reduce_(reduce, opening.context),
        finish_(finish, opening.context) {}

  bool Next(const Context& context, Element& out) override {
    while (input_.Use(context, [&](const Element& element) { Add(context, element); })) {
    }
    if (states_.empty()) return false;
    const absl::Status status =
        CatchElementError(context, [&] { out = finish_.Run(context, states_.begin()->second); });
    states_.erase(states_.begin());
    ThrowIfError(status);
    return true;
  }

  void Transfer(Archive& archive) override {
    for (const BoundClosure* function : {&key_, &start_, &reduce_, &finish_}) {
      function->Transfer(archive);
    }
    input_.Transfer(archive);
    std::vector<int64_t> keys;
    keys.reserve(states_.size());
    for (const auto& [key, state] : states_) keys.push_back(key);
    archive.List(keys);
    for (const int64_t key : keys) archive.Value(states_[key]);
  }

 private:
  void Add(const Context& context, const Element& element) {
    const Tensor key = key_.RunForScalar(context, element, DType::kInt64);
    const auto known = states_.find(key.ToInt());
    Element arguments = known != states_.end() ? known->second : start_.Run(context, {&key, 1});
    arguments.insert(arguments.end(), element.begin(), element.end());
    states_.insert_or_assign(key.ToInt(), reduce_.Consume(context, std::move(arguments)));
  }

  Upstream input_;
  const BoundClosure key_;
  const BoundClosure start_;
  const BoundClosure reduce_;
  const BoundClosure finish_;
  std::map<int64_t, Element> states_;
};

DatasetPtr GroupByReducer(Call& c) {
  const auto function = [&](const std::string& name) {
    return Closure(c, name, name + "_other_arguments");
  };
  return MakeDataset<ReducerIterator>(c, {DatasetIn(c.input(0))}, kUnknown, function("key_func"),
                                      function("init_func"), function("reduce_func"),
                                      function("finalize_func"));
}

}  // namespace

void DefineReducerDatasets(OpTable& ops) {
  std::string inputs, functions, captures;
  for (const std::string_view name : {"key_func", "init_func", "reduce_func", "finalize_func"}) {
    absl::StrAppend(&inputs, ", ", name, "_other_arguments: T", name, "_other_arguments");
    absl::StrAppend(&functions, name, ": func; ");
    absl::StrAppend(&captures, "T", name, "_other_arguments: list(type) >= 0; ");
  }
  DefinePromotedDataset<GroupByReducer>(
      ops,
      absl::StrCat("GroupByReducerDataset($input", inputs, ") -> $dataset; ", functions, captures,
                   "$spec"),
      /*stateful=*/true);
}

}  // namespace headrace
