// An element carries a sparse or ragged tensor as one component of dtype variant. These make one by
// running the op that a client would, so they are only for threads of the blocking pool.
#pragma once

#include "kernels/core/context.h"

namespace headrace {

Tensor BoxSparse(const Context& context, const Tensor& indices, const Tensor& values,
                 const Tensor& shape);
Tensor BoxRagged(const Context& context, const Tensor& splits, const Tensor& values);

}  // namespace headrace
