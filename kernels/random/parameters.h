// For distributions whose parameters are tensors. Their samples have a shape that ends with the
// parameters' own.
#pragma once

#include <span>
#include <vector>

#include "kernels/core/call.h"

namespace headrace {

// The shape to which all of them stretch. Throws INVALID_ARGUMENT if there is none.
Shape CommonShape(std::span<const Tensor> parameters);

// Each parameter's values, stretched to the common shape.
std::vector<std::vector<double>> StretchParameters(const Call& c,
                                                   std::span<const Tensor> parameters);

// The shape that `sizes` describes. Throws INVALID_ARGUMENT unless it ends with the common shape.
Shape SampleShape(const Tensor& sizes, std::span<const Tensor> parameters);

}  // namespace headrace
