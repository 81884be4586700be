#pragma once

#include "kernels/core/call.h"

namespace headrace {

// Overwrites a slice of `target` in place with `value`, broadcast to the slice's shape. The call's
// inputs 1 to 3 (begin, end, strides) and its five mask attrs name the slice. `value` may share
// memory with `target`. Throws INVALID_ARGUMENT, before any write, if something does not fit.
void AssignStridedSlice(const Call& call, const Tensor& value, Tensor& target);

}  // namespace headrace
