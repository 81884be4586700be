#include "kernels/nn/multiplier.h"

#include "kernels/array/strided_copy.h"
#include "kernels/device/accelerator.h"

namespace headrace::nn {
namespace {

// Matrices of a that lie end to end and share b are one taller matrix.
void MergeBatchIntoRows(Product& product) {
  Product::Axis& rows = product.rows;
  for (; !product.batch.empty() && product.batch.back().b == 0; product.batch.pop_back()) {
    const Product::Axis& axis = product.batch.back();
    if (rows.size == 1) {
      rows = axis;
    } else if (axis.a == rows.size * rows.a && axis.c == rows.size * rows.c) {
      rows.size *= axis.size;
    } else {
      return;
    }
  }
}

// While b fits in the cache, Gemm is as fast, and saves ten microseconds a call and generating code
// for each new shape (`./dev bench transformer lstm`). It is poor at filling vectors from a narrow
// b, and at transposing one for a few rows.
bool SuitsOneDnn(const Product& product) {
  const int64_t weights = product.depth.size * product.columns.size;
  if (product.columns.size < 8) return product.rows.size >= (1 << 19) / weights;
  const bool streams_well = product.rows.size < 16 && product.columns.b == 1;
  return weights > (streams_well ? 256 << 10 : 32 << 10);
}

}  // namespace

void Multiplier::Run(const Call& call, Product product, const Tensor& a, const Tensor& b, Tensor& c,
                     const Epilogue& epilogue) {
  if (c.num_elements() == 0) return;
  if (product.depth.size == 0) {
    FillTensor(nullptr, Tensor::Zeros(c.dtype(), {}), c);
    return epilogue.Apply(call, c);
  }
  MergeBatchIntoRows(product);
  if (Accelerator* device = AcceleratorOf(c)) return device->Multiply(product, a, b, c, epilogue);
  if (c.dtype() == DType::kFloat && SuitsOneDnn(product) &&
      onednn_.Multiply(call, product, a, b, c, epilogue)) {
    return;
  }
  Gemm(call, c.dtype(), product, a.data(), b.data(), c.mutable_data(), epilogue);
}

}  // namespace headrace::nn
