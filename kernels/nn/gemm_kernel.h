// The single-threaded SIMD loops under Gemm, for the processor at hand.
#pragma once

#include <cstdint>

namespace headrace::nn {

struct Epilogue;

// c = a * b or c += a * b. No size is zero. Strides count elements, and a row of c is contiguous.
template <typename T>
struct Block {
  int64_t rows, columns, depth;
  const T* a;
  int64_t a_row, a_depth;
  const T* b;
  int64_t b_depth, b_column;
  T* c;
  int64_t c_row;
  bool accumulate;
};

void MultiplyBlock(const Block<float>& block);
void MultiplyBlock(const Block<double>& block);

// Applies the epilogue to rows that start `stride` elements apart.
void FinishBlock(const Epilogue& epilogue, float* result, int64_t rows, int64_t columns,
                 int64_t stride);

}  // namespace headrace::nn
