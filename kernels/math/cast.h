#pragma once

#include "kernels/core/call.h"

namespace headrace {

// What the op Cast gives. Throws UNIMPLEMENTED unless both dtypes are the same, numeric or bool.
Tensor CastTo(const Call& c, Tensor x, DType dtype);

}  // namespace headrace
