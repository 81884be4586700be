// Ops that change how a pipeline runs but not what it yields. Only prefetching has any effect here.
#include "kernels/data/data.h"
#include "kernels/data/readahead.h"

namespace headrace {
namespace {

DatasetPtr Prefetch(Call& c) {
  // Enough to ride out an uneven element or two, without holding many large batches.
  constexpr int64_t kTunedCapacity = 4;
  DatasetPtr input = DatasetIn(c.input(0));
  if (c.ScalarInt(1) == 0) return input;
  const int64_t capacity =
      PositiveInput(c, "buffer_size", std::max(kTunedCapacity, c.attr<int64_t>("buffer_size_min")));
  return std::make_shared<Dataset>(c.node().op_name, input->spec, std::vector{input},
                                   input->cardinality, [capacity](const Opening& opening) {
                                     return std::make_unique<Readahead>(
                                         Upstream(opening),
                                         Readahead::Options{.capacity = capacity});
                                   });
}

DatasetPtr PassThrough(Call& c) { return DatasetIn(c.input(0)); }

DatasetPtr WithOptions(Call& c) {
  auto copy = std::make_shared<Dataset>(*DatasetIn(c.input(0)));
  copy->options += c.attr<std::string>("serialized_options");
  return copy;
}

// Serialized messages merge by concatenation, and the later one wins.
void AppendOptions(const Dataset& dataset, std::string& out) {
  for (const DatasetPtr& input : dataset.inputs) AppendOptions(*input, out);
  out += dataset.options;
}

void GetOptions(Call& c) { AppendOptions(*DatasetIn(c.input(0)), c.output<std::string>(0)[0]); }

// A handle to nothing, for datasets that keep their state themselves.
void EmptyHandle(Call& c) {
  c.set_output(0, HandleTensor(c.context().resources->MakeHandle("", c.node().name)));
  if (c.num_outputs() > 1) c.Allocate(1, {});
}

void DefineHandles(OpTable& ops) {
  for (const std::string_view signature :
       {"DummyMemoryCache() -> (handle: resource)", "DummySeedGenerator() -> (handle: resource)",
        "AnonymousMemoryCache() -> (handle: resource, deleter: variant)"}) {
    ops.Define(signature).Stateful().Cpu(EmptyHandle);
  }
  // What these would delete goes with its last user.
  for (const std::string_view name :
       {"DeleteMemoryCache", "DeleteRandomSeedGenerator", "DeleteSeedGenerator"}) {
    ops.Define(absl::StrCat(name, "(handle: resource, deleter: variant) -> ()"))
        .Stateful()
        .Cpu([](Call& c) { HandleOf(c.input(0)); });
  }
}

}  // namespace

void DefineTuningDatasets(OpTable& ops) {
  DefineDataset<Prefetch>(ops,
                          "PrefetchDataset($input, buffer_size: int64) -> $dataset; $spec;"
                          " slack_period: int = 0; legacy_autotune: bool = true;"
                          " buffer_size_min: int = 0; $metadata");
  DefineDataset<WithOptions>(
      ops, "OptionsDataset($input) -> $dataset; serialized_options: string; $spec; $metadata");
  DefineDataOp(ops, "GetOptions($input) -> (serialized_options: string)")
      .Shape(kScalars)
      .Cpu(GetOptions);
  const auto pass = [&](std::string_view signature) { DefineDataset<PassThrough>(ops, signature); };
  pass("FinalizeDataset($input) -> $dataset; has_captured_ref: bool = false; $spec");
  pass(
      "ModelDataset($input) -> $dataset; algorithm: int = 0; cpu_budget: int = 0;"
      " ram_budget: int = 0; $spec");
  pass(
      "OptimizeDataset($input, optimizations: string) -> $dataset; $spec;"
      " optimization_configs: list(string) = []");
  pass(
      "OptimizeDatasetV2($input, optimizations_enabled: string, optimizations_disabled: string,"
      " optimizations_default: string) -> $dataset; $spec;"
      " optimization_configs: list(string) = []");
  pass("RewriteDataset($input, rewrite_name: string) -> $dataset; $spec");
  pass("WrapDatasetVariant(input_handle: variant) -> (output_handle: variant)");
  pass("UnwrapDatasetVariant(input_handle: variant) -> (output_handle: variant)");
  for (const std::string_view signature :
       {"PrivateThreadPoolDataset($input, num_threads: int64) -> $dataset; $spec",
        "MaxIntraOpParallelismDataset($input, max_intra_op_parallelism: int64) -> $dataset; $spec",
        "NonSerializableDataset($input) -> $dataset; $spec"}) {
    DefinePromotedDataset<PassThrough>(ops, signature);
  }
  DefineHandles(ops);
}

}  // namespace headrace
