// The six ops that parse Examples. They differ in how they spell a request, so one kernel serves
// them all, by looking for their arguments and attrs by name.
#include <algorithm>
#include <optional>

#include "absl/strings/str_replace.h"
#include "kernels/core/op_table.h"
#include "kernels/text/example_parser.h"
#include "kernels/text/text.h"

namespace headrace {
namespace {

// The named argument's tensors, or none, starting at -1, if the op has no such argument.
ArgRange RangeOf(const NodeInfo& node, const std::vector<ArgDef>& args, std::string_view name) {
  if (std::ranges::find(args, name, &ArgDef::name) == args.end()) return {-1, 0};
  return FindArg(args, node.attrs, name);
}

// Strings that come as a list attr, as one tensor, or as a list of scalars.
class StringList {
 public:
  StringList(const NodeInfo& node, const std::string& name)
      : inputs_(RangeOf(node, node.op->signature.inputs, name)) {
    if (inputs_.begin < 0) fixed_ = node.attrs.GetOr<std::vector<std::string>>(name, {});
  }

  void AppendTo(const Call& c, std::vector<std::string_view>& strings) const {
    strings.insert(strings.end(), fixed_.begin(), fixed_.end());
    for (int i = 0; i < inputs_.size; ++i) {
      const std::span<const std::string> given = c.input<std::string>(inputs_.begin + i);
      strings.insert(strings.end(), given.begin(), given.end());
    }
  }

 private:
  const ArgRange inputs_;
  std::vector<std::string> fixed_;
};

// The features that a node wants from one source. Their arguments and attrs share a prefix.
class FeatureRequest {
 public:
  FeatureRequest(const NodeInfo& node, FeatureSource source, std::string_view prefix)
      : node_(node), source_(source), prefix_(prefix) {
    const bool stepped = source == FeatureSource::kFeatureLists;
    AddSpecs(FeatureSpec::kDense, "dense", {"values", "lengths", ""});
    AddShapes();
    AddSpecs(FeatureSpec::kSparse, "sparse", {"values", "indices", "shapes"});
    AddSpecs(FeatureSpec::kRagged, "ragged",
             {"values", stepped ? "outer_splits" : "row_splits", "inner_splits"});
    if (!stepped) return;
    const std::string name = absl::StrCat(prefix, "dense_missing_assumed_empty");
    const int input = RangeOf(node, node.op->signature.inputs, name).begin;
    if (input >= 0 && node.inputs[input].dtype == DType::kBool) {
      optional_flags_input_ = input;
    } else {
      optional_keys_.emplace(node, name);
    }
  }

  void Parse(Call& c) const {
    std::vector<std::string_view> keys;
    keys.reserve(specs_.size());
    for (const auto& [list, end] : keys_) {
      list.AppendTo(c, keys);
      Require(keys.size() == end, "The numbers of keys and of their types differ");
    }
    ParseFeatures(c, source_, specs_, keys, Optional(c, keys));
  }

 private:
  // `outputs` has the endings of the names of FeatureSpec::outputs.
  void AddSpecs(FeatureSpec::Kind kind, std::string_view name,
                const std::array<std::string_view, 3>& outputs) {
    std::array<ArgRange, 3> ranges;
    for (size_t k = 0; k < ranges.size(); ++k) {
      const std::string arg = absl::StrCat(prefix_, name, "_", outputs[k]);
      ranges[k] = RangeOf(node_, node_.op->signature.outputs, arg);
      Require(ranges[k].begin < 0 || ranges[k].size == ranges[0].size, "The attrs give ",
              ranges[k].size, " outputs for ", arg, " but ", ranges[0].size, " for the values");
    }
    for (int i = 0; i < ranges[0].size; ++i) {
      FeatureSpec& spec = specs_.emplace_back();
      spec.kind = kind;
      spec.dtype = node_.outputs[ranges[0].begin + i].dtype;
      for (size_t k = 0; k < ranges.size(); ++k) {
        if (ranges[k].begin >= 0) spec.outputs[k] = ranges[k].begin + i;
      }
    }
    keys_.emplace_back(StringList(node_, absl::StrCat(prefix_, name, "_keys")), specs_.size());
  }

  // Completes the specs so far, which are the dense ones.
  void AddShapes() {
    const auto shapes =
        node_.attr<std::vector<PartialShape>>(absl::StrCat(prefix_, "dense_shapes"));
    Require(shapes.size() == specs_.size(), "There are ", specs_.size(), " dense features but ",
            shapes.size(), " shapes");
    const int defaults =
        RangeOf(node_, node_.op->signature.inputs, absl::StrCat(prefix_, "dense_defaults")).begin;
    for (int i = 0; i < std::ssize(shapes); ++i) {
      FeatureSpec& spec = specs_[i];
      const std::span<const int64_t> dims = shapes[i].dims();
      spec.padded = source_ == FeatureSource::kExample && !dims.empty() && dims[0] == -1;
      spec.shape = spec.padded ? Shape(dims.subspan(1)) : shapes[i].ToShape();
      if (defaults >= 0) spec.default_input = defaults + i;
    }
  }

  std::vector<bool> Optional(const Call& c, std::span<const std::string_view> keys) const {
    std::vector<bool> optional;
    if (optional_keys_) {
      std::vector<std::string_view> named;
      optional_keys_->AppendTo(c, named);
      for (const std::string_view key : keys)
        optional.push_back(std::ranges::count(named, key) > 0);
    } else if (optional_flags_input_ >= 0) {
      const std::span<const bool> flags = c.input<bool>(optional_flags_input_);
      Require(flags.size() == keys_[0].second, "There are ", keys_[0].second,
              " dense feature lists but ", flags.size(), " flags for missing ones");
      optional.assign(flags.begin(), flags.end());
      optional.resize(keys.size());
    }
    return optional;
  }

  const NodeInfo& node_;
  const FeatureSource source_;
  const std::string_view prefix_;
  std::vector<FeatureSpec> specs_;
  // For each kind of feature: its keys, and where its specs end.
  std::vector<std::pair<StringList, size_t>> keys_;
  // The two ways to tell which feature lists may be missing.
  std::optional<StringList> optional_keys_;
  int optional_flags_input_ = -1;
};

class ParseExamples final : public Kernel {
 public:
  explicit ParseExamples(const NodeInfo& node)
      : single_(node.op_name.starts_with("ParseSingle")), any_rank_(node.op_name.ends_with("V2")) {
    if (node.op_name.find("Sequence") == std::string::npos) {
      requests_.emplace_back(node, FeatureSource::kExample, "");
    } else {
      requests_.emplace_back(node, FeatureSource::kContext, "context_");
      requests_.emplace_back(node, FeatureSource::kFeatureLists, "feature_list_");
    }
  }

  void Compute(Call& c) override {
    const Tensor& serialized = c.input(0);
    if (!any_rank_ || serialized.rank() > 0) serialized.RequireRank(single_ ? 0 : 1, "serialized");
    Require(single_ || c.input(1).num_elements() == 0 || c.input(1).shape() == serialized.shape(),
            "The names must be absent or have the shape of the examples, ", serialized.shape());
    for (const FeatureRequest& request : requests_) request.Parse(c);
  }

 private:
  const bool single_;
  const bool any_rank_;
  std::vector<FeatureRequest> requests_;
};

// `signature` has a $ wherever a list of the dtypes of features belongs.
void DefineParser(OpTable& ops, std::string_view signature) {
  ops.Define(absl::StrReplaceAll(signature, {{"$", "list({float, int64, string}) >= 0"}}))
      .CpuClass<ParseExamples>();
}

void DefineExampleParsers(OpTable& ops) {
  DefineParser(ops,
               "ParseExample(serialized: string, names: string, sparse_keys: Nsparse*string, "
               "dense_keys: Ndense*string, dense_defaults: Tdense) -> "
               "(sparse_indices: Nsparse*int64, sparse_values: sparse_types, "
               "sparse_shapes: Nsparse*int64, dense_values: Tdense); Nsparse: int >= 0; "
               "Ndense: int >= 0; sparse_types: $; Tdense: $; dense_shapes: list(shape) >= 0");
  DefineParser(ops,
               "ParseExampleV2(serialized: string, names: string, sparse_keys: string, "
               "dense_keys: string, ragged_keys: string, dense_defaults: Tdense) -> "
               "(sparse_indices: num_sparse*int64, sparse_values: sparse_types, "
               "sparse_shapes: num_sparse*int64, dense_values: Tdense, "
               "ragged_values: ragged_value_types, ragged_row_splits: ragged_split_types); "
               "Tdense: $; num_sparse: int >= 0; sparse_types: $; ragged_value_types: $; "
               "ragged_split_types: list({index}) >= 0; dense_shapes: list(shape) >= 0");
  DefineParser(ops,
               "ParseSingleExample(serialized: string, dense_defaults: Tdense) -> "
               "(sparse_indices: num_sparse*int64, sparse_values: sparse_types, "
               "sparse_shapes: num_sparse*int64, dense_values: Tdense); num_sparse: int >= 0; "
               "sparse_keys: list(string) >= 0; dense_keys: list(string) >= 0; sparse_types: $; "
               "Tdense: $; dense_shapes: list(shape) >= 0");
}

void DefineSequenceParsers(OpTable& ops) {
  const std::string_view context =
      " -> (context_sparse_indices: Ncontext_sparse*int64, "
      "context_sparse_values: context_sparse_types, context_sparse_shapes: Ncontext_sparse*int64, "
      "context_dense_values: Tcontext_dense, ";
  const std::string_view lists =
      "feature_list_sparse_indices: Nfeature_list_sparse*int64, "
      "feature_list_sparse_values: feature_list_sparse_types, "
      "feature_list_sparse_shapes: Nfeature_list_sparse*int64, "
      "feature_list_dense_values: feature_list_dense_types";
  const std::string_view lengths = ", feature_list_dense_lengths: Nfeature_list_dense*int64";
  const std::string_view attrs =
      "Ncontext_sparse: int >= 0 = 0; Ncontext_dense: int >= 0 = 0; "
      "Nfeature_list_sparse: int >= 0 = 0; Nfeature_list_dense: int >= 0 = 0; "
      "context_sparse_types: $ = []; Tcontext_dense: $ = []; feature_list_dense_types: $ = []; "
      "context_dense_shapes: list(shape) >= 0 = []; feature_list_sparse_types: $ = []; "
      "feature_list_dense_shapes: list(shape) >= 0 = []";
  const std::string_view single =
      "ParseSingleSequenceExample(serialized: string, "
      "feature_list_dense_missing_assumed_empty: string, "
      "context_sparse_keys: Ncontext_sparse*string, context_dense_keys: Ncontext_dense*string, "
      "feature_list_sparse_keys: Nfeature_list_sparse*string, "
      "feature_list_dense_keys: Nfeature_list_dense*string, "
      "context_dense_defaults: Tcontext_dense, debug_name: string)";
  DefineParser(ops, absl::StrCat(single, context, lists, "); ", attrs));

  const std::string_view batch =
      "ParseSequenceExample(serialized: string, debug_name: string, "
      "context_dense_defaults: Tcontext_dense)";
  const std::string_view key_attrs =
      "); feature_list_dense_missing_assumed_empty: list(string) >= 0; "
      "context_sparse_keys: list(string) >= 0; context_dense_keys: list(string) >= 0; "
      "feature_list_sparse_keys: list(string) >= 0; feature_list_dense_keys: list(string) >= 0; ";
  DefineParser(ops, absl::StrCat(batch, context, lists, lengths, key_attrs, attrs));

  const std::string_view v2 =
      "ParseSequenceExampleV2(serialized: string, debug_name: string, context_sparse_keys: string, "
      "context_dense_keys: string, context_ragged_keys: string, feature_list_sparse_keys: string, "
      "feature_list_dense_keys: string, feature_list_ragged_keys: string, "
      "feature_list_dense_missing_assumed_empty: bool, context_dense_defaults: Tcontext_dense)";
  const std::string_view ragged_context =
      "context_ragged_values: context_ragged_value_types, "
      "context_ragged_row_splits: context_ragged_split_types, ";
  const std::string_view v2_rest =
      ", feature_list_ragged_values: feature_list_ragged_value_types, "
      "feature_list_ragged_outer_splits: feature_list_ragged_split_types, "
      "feature_list_ragged_inner_splits: feature_list_ragged_split_types); "
      "Ncontext_sparse: int >= 0 = 0; Tcontext_dense: $ = []; context_sparse_types: $ = []; "
      "context_ragged_value_types: $ = []; context_ragged_split_types: list({index}) >= 0 = []; "
      "context_dense_shapes: list(shape) >= 0 = []; Nfeature_list_sparse: int >= 0 = 0; "
      "Nfeature_list_dense: int >= 0 = 0; feature_list_dense_types: $ = []; "
      "feature_list_sparse_types: $ = []; feature_list_ragged_value_types: $ = []; "
      "feature_list_ragged_split_types: list({index}) >= 0 = []; "
      "feature_list_dense_shapes: list(shape) >= 0 = []";
  DefineParser(ops, absl::StrCat(v2, context, ragged_context, lists, lengths, v2_rest));
}

}  // namespace

void DefineExampleOps(OpTable& ops) {
  DefineExampleParsers(ops);
  DefineSequenceParsers(ops);
}

}  // namespace headrace
