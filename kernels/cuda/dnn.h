#pragma once

#include <cudnn.h>

#include <memory>
#include <string>
#include <unordered_map>

#include "kernels/cuda/support.h"

namespace headrace::gpu {

// Convolution, pooling and batch normalization through cuDNN.
class Dnn {
 public:
  explicit Dnn(Workspace workspace);
  ~Dnn();

  // Each returns null, or why the library has declined. Windows must be symmetric.
  const char* Launch(const Convolve& convolve, cudaStream_t stream);
  const char* Launch(const Pool& pool, cudaStream_t stream);
  const char* Launch(const Normalize& normalize, cudaStream_t stream);

 private:
  class Convolution;

  template <typename Body>
  const char* Attempt(cudaStream_t stream, Body body);

  const Workspace workspace_;
  Owned<cudnnHandle_t, cudnnDestroy> handle_;
  cudaStream_t stream_ = nullptr;  // The handle's.
  std::unordered_map<std::string, std::unique_ptr<Convolution>> plans_;
};

}  // namespace headrace::gpu
