// In-place addition and subtraction, for kernels that keep a running total.
//
// The two tensors must have the same element count and the same numeric dtype, which may be a
// 16-bit float; otherwise these throw INVALID_ARGUMENT. The caller must have the right to write to
// `total`. The overloads that take a Call spread large tensors over its threads.
#pragma once

#include "kernels/core/tensor.h"

namespace headrace {

class Call;

void AddInto(Tensor& total, const Tensor& addend);
void AddInto(const Call& call, Tensor& total, const Tensor& addend);

void SubtractFrom(Tensor& total, const Tensor& subtrahend);
void SubtractFrom(const Call& call, Tensor& total, const Tensor& subtrahend);

}  // namespace headrace
