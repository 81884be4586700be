#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "kernels/array/int_inputs.h"
#include "kernels/core/call.h"

namespace headrace {

// The margins in a [rank, 2] tensor: before and after dimension 0, then dimension 1, and so on.
// Throws, with `what` as the tensor's name, on another shape or a negative margin.
IntList ReadMargins(const Tensor& margins, int64_t rank, std::string_view what);

// `input` within margins, two for each dimension and none negative, filled with the scalar `value`.
// Without any margin the result shares the memory of `input`.
Tensor PadWith(const Call& call, const Tensor& input, std::span<const int64_t> margins,
               const Tensor& value);

}  // namespace headrace
