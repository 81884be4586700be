// Ops that turn a dataset into tensors.
#include "kernels/data/closure.h"
#include "kernels/data/data.h"
#include "kernels/data/dataset.h"

namespace headrace {
namespace {

void SetOutputs(Call& c, Element element) {
  ElementSpec::Of(c.node()).RequireFits(element);
  for (int i = 0; i < c.num_outputs(); ++i) c.set_output(i, std::move(element[i]));
}

void Reduce(Call& c) {
  const BoundClosure function(Closure(c, "f"), c.context());
  Upstream input(DatasetIn(c.input(0)), c.context());
  const std::span<const Tensor> initial = c.inputs("initial_state");
  Element state(initial.begin(), initial.end());
  for (Element element; input.Next(c.context(), element);) {
    std::ranges::move(element, std::back_inserter(state));
    state = function.Consume(c.context(), std::move(state));
  }
  SetOutputs(c, std::move(state));
}

void ToSingleElement(Call& c) {
  Upstream input(DatasetIn(c.input(0)), c.context());
  Element element, another;
  Require(input.Next(c.context(), element), "The dataset is empty");
  Require(!input.Next(c.context(), another), "The dataset has more than one element");
  SetOutputs(c, std::move(element));
}

void Cardinality(Call& c) { c.output<int64_t>(0)[0] = DatasetIn(c.input(0))->cardinality; }

}  // namespace

void DefineDatasetConsumers(OpTable& ops) {
  DefineDataOp(ops,
               "ReduceDataset($input, initial_state: Tstate, other_arguments: Targuments)"
               " -> (components: output_types); f: func; Tstate: list(type) >= 1; $captures; $spec;"
               " use_inter_op_parallelism: bool = true; $metadata")
      .Stateful()
      .Blocking()
      .Cpu(Reduce);
  DefineDataOp(
      ops,
      "DatasetToSingleElement(dataset: variant) -> (components: output_types); $spec; $metadata")
      .Stateful()
      .Blocking()
      .Cpu(ToSingleElement);
  for (const std::string_view signature :
       {"DatasetCardinality($input) -> (cardinality: int64); cardinality_options: string = ''",
        "ExperimentalDatasetCardinality($input) -> (cardinality: int64)"}) {
    DefineDataOp(ops, signature).Shape(kScalars).Cpu(Cardinality);
  }
}

}  // namespace headrace
