#pragma once

#include <string>
#include <vector>

#include "kernels/core/variant_data.h"

namespace headrace {

// One tensor for each way in which tensors are encoded.
inline std::vector<Tensor> SampleTensors() {
  const Tensor words = Tensor::Vector<std::string>({"one", "", "three"});
  const Tensor matrix = Tensor::Vector<int32_t>({1, 2, 3, 4, 5, 6}).Reshaped({2, 3});
  const Variant nested = EncodedVariant({"list", "metadata", {words, matrix}});
  return {words,
          matrix,
          Tensor::Scalar(0.5),
          Tensor::Vector<bool>({true, false}),
          Tensor(DType::kComplex64, {0, 2}),
          Tensor::Vector<Variant>({nested, {}})};
}

}  // namespace headrace
