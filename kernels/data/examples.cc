// The dataset that parses batches of Example messages, by running ParseExampleV2 on each.
#include <map>
#include <set>

#include "kernels/data/boxes.h"
#include "kernels/data/data.h"
#include "kernels/data/readahead.h"

namespace headrace {
namespace {

// Thread-safe.
class BatchParser {
 public:
  explicit BatchParser(const Call& c)
      : sparse_keys_(c.attr<std::vector<std::string>>("sparse_keys")),
        dense_keys_(c.attr<std::vector<std::string>>("dense_keys")),
        ragged_keys_(c.attr<std::vector<std::string>>("ragged_keys")),
        arguments_({Tensor(DType::kString, {0}), Tensor::Vector(sparse_keys_),
                    Tensor::Vector(dense_keys_), Tensor::Vector(ragged_keys_)}) {
    const std::span<const Tensor> defaults = c.inputs("dense_defaults");
    arguments_.insert(arguments_.end(), defaults.begin(), defaults.end());
    op_.name = "ParseExampleV2";
    op_.attrs.Set("num_sparse", std::ssize(sparse_keys_));
    for (const auto& [name, keys] : {std::pair("Tdense", &dense_keys_),
                                     {"dense_shapes", &dense_keys_},
                                     {"sparse_types", &sparse_keys_},
                                     {"ragged_value_types", &ragged_keys_},
                                     {"ragged_split_types", &ragged_keys_}}) {
      const AttrValue::List& list = *c.node().attrs.Find(name)->TryAs<AttrValue::List>();
      Require(list.size() == keys->size(), name, " has ", list.size(), " entries for ",
              keys->size(), " keys");
      op_.attrs.Set(name, list);
    }
    std::set<std::string_view> seen;
    for (const auto* keys : {&sparse_keys_, &dense_keys_, &ragged_keys_}) {
      for (const std::string& key : *keys) {
        Require(seen.insert(key).second, "The feature '", key, "' is asked for twice");
      }
    }
  }

  // Gives a component for each feature, in the order of their keys.
  Element Parse(const Context& context, const Element& batch) const {
    Require(batch.size() == 1, "The elements to parse must have one component");
    Element arguments = arguments_;
    arguments.insert(arguments.begin(), batch[0].Reshaped({batch[0].num_elements()}));
    const Element results = context.functions->Instantiate(op_)->Run(context, std::move(arguments));

    std::map<std::string_view, Tensor> features;
    const size_t sparse = sparse_keys_.size(), ragged = ragged_keys_.size();
    Require(results.size() == 3 * sparse + dense_keys_.size() + 2 * ragged,
            "The graph's library has a function with the name of the op ", op_.name);
    for (size_t i = 0; i < sparse; ++i) {
      features[sparse_keys_[i]] =
          BoxSparse(context, results[i], results[sparse + i], results[2 * sparse + i]);
    }
    auto next = results.begin() + 3 * sparse;
    for (const std::string& key : dense_keys_) features[key] = *next++;
    for (size_t i = 0; i < ragged; ++i) {
      features[ragged_keys_[i]] = BoxRagged(context, next[ragged + i], next[i]);
    }
    Element parsed;
    for (auto& [key, tensor] : features) parsed.push_back(std::move(tensor));
    return parsed;
  }

 private:
  const std::vector<std::string> sparse_keys_;
  const std::vector<std::string> dense_keys_;
  const std::vector<std::string> ragged_keys_;
  Element arguments_;  // All but the first.
  FuncRef op_;
};

DatasetPtr ParseExamples(Call& c) {
  const DatasetPtr input = DatasetIn(c.input(0));
  const Attrs& attrs = c.node().attrs;
  const int cpus = c.context().device->pool().num_threads();
  const int64_t workers = std::min<int64_t>(PositiveInput(c, "num_parallel_calls", cpus), cpus);
  const Readahead::Options options = {
      .capacity = 2 * workers,
      .workers = workers,
      .ordered =
          !attrs.GetOr("sloppy", false) && attrs.GetOr<std::string>("deterministic", "") != "false",
      .transform = [parser = std::make_shared<const BatchParser>(c)](const Context& context,
                                                                     Element& element) {
        element = parser->Parse(context, element);
        return true;
      }};
  return std::make_shared<Dataset>(c.node().op_name, ElementSpec::Of(c.node()), std::vector{input},
                                   input->cardinality, [options](const Opening& opening) {
                                     return std::make_unique<Readahead>(Upstream(opening), options);
                                   });
}

}  // namespace

void DefineExampleDatasets(OpTable& ops) {
  constexpr std::string_view kTypes = "list({float, int64, string}) >= 0";
  const auto define = [&](std::string_view version, std::string_view order) {
    DefineDataset<ParseExamples>(
        ops, absl::StrCat("ParseExampleDataset", version,
                          "($input, num_parallel_calls: int64, dense_defaults: Tdense) -> $dataset;"
                          " sparse_keys: list(string) >= 0; dense_keys: list(string) >= 0;"
                          " sparse_types: ",
                          kTypes, "; Tdense: ", kTypes, "; dense_shapes: list(shape) >= 0; $spec; ",
                          order, "; ragged_keys: list(string) >= 0 = []; ragged_value_types: ",
                          kTypes, " = []; ragged_split_types: list({index}) >= 0 = []"));
  };
  define("", "sloppy: bool = false");
  define("V2", "deterministic: string = 'default'");
}

}  // namespace headrace
