#pragma once

#include "kernels/nn/gemm.h"
#include "kernels/nn/onednn.h"

namespace headrace::nn {

// Runs one kernel's matrix products, each by the fastest means for its dtype and size. Thread-safe.
class Multiplier {
 public:
  // The product must cover all of `c`. Any axis may be empty.
  void Run(const Call& call, Product product, const Tensor& a, const Tensor& b, Tensor& c,
           const Epilogue& epilogue = {});

 private:
  OneDnn onednn_;
};

}  // namespace headrace::nn
