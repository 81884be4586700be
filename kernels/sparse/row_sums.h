// The product of a sparse matrix in compressed rows and a dense one: the inner loop of embedding
// lookups, of their gradients and of SparseTensorDenseMatMul.
#pragma once

#include <cstdint>
#include <span>

#include "kernels/core/call.h"

namespace headrace {

// What a sum of n rows is divided by.
enum class Divisor { kOne, kCount, kRootOfCount };

// Row i of the result adds up weights[k] * table[rows[k]] for k in [starts[i], starts[i + 1]).
// Nothing here is checked.
struct RowSums {
  std::span<const int64_t> starts;
  std::span<const int64_t> rows;
  Tensor weights;  // Not valid() for all ones. Of the table's dtype, but float for 16-bit floats.
  Divisor divisor = Divisor::kOne;  // Only for floating-point tables.
};

// `table` holds numbers, and `result` has its dtype and row shape. Only the rows that are named are
// read, and 16-bit floats are added up in float.
void SumRows(const Call& call, const RowSums& sums, const Tensor& table, Tensor& result);

}  // namespace headrace
