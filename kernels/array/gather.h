// Picks slices of a tensor by index. Both functions take params of any dtype and indices of int16,
// int32 or int64, and throw INVALID_ARGUMENT on a bad shape or index. Neither result shares the
// memory of `params`.
#pragma once

#include <cstdint>

#include "kernels/core/call.h"

namespace headrace {

// The slices along `axis`. The first `batch_dims` dimensions of `params` and `indices` pair up. A
// negative axis counts from the end of `params`, and a negative batch_dims from that of `indices`.
Tensor Gather(const Call& call, const Tensor& params, const Tensor& indices, int64_t axis,
              int64_t batch_dims);

// The slices whose leading coordinates lie along the last dimension of `indices`.
Tensor GatherNd(const Call& call, const Tensor& params, const Tensor& indices);

}  // namespace headrace
