// The rows of bench.cc that bare cuBLAS and pinned copies are the references for.
#include <cublas_v2.h>
#include <cuda_runtime_api.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

namespace {

constexpr int kSide = 4096;
constexpr size_t kMatrixBytes = sizeof(float) * kSide * kSide;
constexpr size_t kCopyBytes = 256 << 20;
constexpr int kProducts = 20;
constexpr int kSteps = 30;

void Check(int status, const char* what) {
  if (status == 0) return;
  std::fprintf(stderr, "%s has failed with the status %d\n", what, status);
  std::exit(EXIT_FAILURE);
}

template <typename Step>
void Report(const char* row, int repeats, Step step) {
  std::vector<double> times;
  for (int i = -kSteps / 3; i < kSteps; ++i) {
    const auto start = std::chrono::steady_clock::now();
    for (int k = 0; k < repeats; ++k) Check(step(), row);
    Check(cudaDeviceSynchronize(), row);
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    if (i >= 0) times.push_back(time.count() / repeats);
  }
  std::ranges::sort(times);
  std::printf("%s %.4f\n", row, times[times.size() / 2]);
}

}  // namespace

int main() {
  void *host = nullptr, *device = nullptr;
  Check(cudaMallocHost(&host, kCopyBytes), "cudaMallocHost");
  Check(cudaMalloc(&device, kCopyBytes), "cudaMalloc");
  // A GPU multiplies zeros faster, since they draw less power.
  std::minstd_rand random;
  std::uniform_real_distribution<float> uniform(-1, 1);
  std::generate_n(static_cast<float*>(host), kCopyBytes / sizeof(float),
                  [&] { return uniform(random); });
  Report("upload", 1, [&] { return cudaMemcpy(device, host, kCopyBytes, cudaMemcpyHostToDevice); });
  Report("download", 1,
         [&] { return cudaMemcpy(host, device, kCopyBytes, cudaMemcpyDeviceToHost); });

  static_assert(3 * kMatrixBytes <= kCopyBytes);
  float *const a = static_cast<float*>(device), *const b = a + kSide * kSide;
  const float one = 1, zero = 0;
  cublasHandle_t blas = nullptr;
  Check(cublasCreate(&blas), "cublasCreate");
  Check(cublasSetMathMode(blas, CUBLAS_TF32_TENSOR_OP_MATH), "cublasSetMathMode");
  Report("product", kProducts, [&] {
    return cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, kSide, kSide, kSide, &one, a, kSide, b,
                       kSide, &zero, b + kSide * kSide, kSide);
  });
  return EXIT_SUCCESS;
}
