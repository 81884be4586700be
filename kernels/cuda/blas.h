#pragma once

#include <cublasLt.h>

#include <memory>
#include <string>
#include <unordered_map>

#include "kernels/cuda/support.h"

namespace headrace::gpu {

// Products through cuBLASLt. Floats are multiplied as TensorFloat-32, as in TensorFlow.
class Blas {
 public:
  explicit Blas(Workspace workspace);
  ~Blas();

  // Returns null, or why the library has declined.
  const char* Launch(const Gemm& gemm, cudaStream_t stream);

 private:
  struct Plan;
  const Plan& PlanFor(const Gemm& gemm);

  const Workspace workspace_;
  Owned<cublasLtHandle_t, cublasLtDestroy> handle_;
  std::unordered_map<std::string, std::unique_ptr<Plan>> plans_;
};

}  // namespace headrace::gpu
