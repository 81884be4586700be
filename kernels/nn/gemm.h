// Batched matrix products on strided operands, for every dtype.
#pragma once

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "kernels/core/call.h"
#include "kernels/nn/epilogue.h"

namespace headrace::nn {

using GemmTypes = Types<Floats, Complexes, int16_t, int32_t, int64_t>;

// The loops of c = a * b. Strides express transposes and broadcasts, so neither needs a copy.
struct Product {
  // A loop's length, and how many elements each of its steps moves in each matrix.
  struct Axis {
    int64_t size = 1;
    int64_t a = 0, b = 0, c = 0;
  };

  Axis rows;     // Does not move in b.
  Axis columns;  // Does not move in a, and moves by one in c.
  Axis depth;    // Does not move in c.
  absl::InlinedVector<Axis, 4> batch;

  int64_t batch_size() const;
  // Where the batch's matrices of that index start.
  Axis Offsets(int64_t index) const;
};

// Has no set-up cost, and runs on the pool if that pays. No axis may be empty. `epilogue` is for
// float alone. Adds to c if `accumulate` is set.
void Gemm(const Call& call, DType dtype, const Product& product, const void* a, const void* b,
          void* c, const Epilogue& epilogue = {}, bool accumulate = false);

}  // namespace headrace::nn
