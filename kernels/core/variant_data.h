#pragma once

#include <string>
#include <vector>

#include "kernels/core/tensor.h"
#include "kernels/core/variant.h"

namespace headrace {

// A variant's portable form, as in VariantTensorDataProto.
struct VariantData {
  std::string type_name;
  std::string metadata;
  std::vector<Tensor> tensors;
};

// Wraps data from the wire. Variant::As decodes it once someone knows which type to expect.
Variant EncodedVariant(VariantData data);

// A scalar tensor of dtype variant.
Tensor VariantScalar(std::shared_ptr<VariantValue> value);

}  // namespace headrace
