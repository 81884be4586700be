// Large float products and convolutions, on oneDNN and the device's thread pool.
#pragma once

#include <memory>

#include "kernels/nn/convolution.h"
#include "kernels/nn/gemm.h"

namespace headrace::nn {

// One kernel's generated code for its last few shapes, and its weights in the layout that the code
// wants. Weights are kept only if they are frozen(). Thread-safe.
//
// Each method returns false, having done nothing, if oneDNN has no fast code for the case.
class OneDnn {
 public:
  OneDnn();
  ~OneDnn();

  // As Gemm.
  bool Multiply(const Call& call, const Product& product, const Tensor& a, const Tensor& b,
                Tensor& c, const Epilogue& epilogue);
  // As ConvolveByPatches.
  bool Convolve(const Call& call, const Convolution& convolution, const Tensor& first,
                const Tensor& second, Tensor& result, const Epilogue& epilogue);

 private:
  class Cache;
  std::unique_ptr<Cache> cache_;
};

}  // namespace headrace::nn
