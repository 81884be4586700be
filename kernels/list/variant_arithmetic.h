#pragma once

#include "kernels/core/call.h"

namespace headrace {

// The sum of tensors of one dtype and shape, in the memory of `total` if nobody else can see that.
// Variants must hold lists, optionals or ragged tensors, which add up element by element. An unset
// tensor or an empty variant counts as zero.
Tensor SumOf(const Call& call, Tensor total, const Tensor& addend);

}  // namespace headrace
