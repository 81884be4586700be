#pragma once

#include <cstdint>
#include <span>

#include "kernels/core/call.h"

namespace headrace {

// Dimension i of the result is dimension permutation[i] of `x`, which may have any dtype. The
// result shares the memory of `x` if no element has to move. Throws INVALID_ARGUMENT unless the
// permutation names each dimension once.
Tensor Transpose(const Call& call, const Tensor& x, std::span<const int64_t> permutation);

}  // namespace headrace
