#include "kernels/data/boxes.h"

namespace headrace {

Tensor BoxSparse(const Context& context, const Tensor& indices, const Tensor& values,
                 const Tensor& shape) {
  const Attrs attrs = {{"T", values.dtype()}, {"out_type", DType::kVariant}};
  return context.functions->Instantiate({"SerializeSparse", attrs})
      ->Run(context, {indices, values, shape})
      .at(0);
}

Tensor BoxRagged(const Context& context, const Tensor& splits, const Tensor& values) {
  const Attrs attrs = {{"RAGGED_RANK", 1},
                       {"Tvalues", values.dtype()},
                       {"Tsplits", splits.dtype()},
                       {"batched_input", false}};
  return context.functions->Instantiate({"RaggedTensorToVariant", attrs})
      ->Run(context, {splits, values})
      .at(0);
}

}  // namespace headrace
