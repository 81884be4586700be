// What the GPU tests and the GPU benchmark share. Everything here throws on failure.
#pragma once

#include <sys/types.h>

#include <random>
#include <string>
#include <vector>

#include "client/cpp/headrace.h"

namespace headrace::client {

template <typename T>
T Must(absl::StatusOr<T> result) {
  ThrowIfError(result.status());
  return *std::move(result);
}

// Worker processes of the program in HEADRACE_BINARY, which end with this object.
class Workers {
 public:
  explicit Workers(int count);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  // With the first of them. Its state is its own.
  Session Connect(const Graph& graph) const;
  // The memory of the first one's first GPU, or 0 if it has none.
  int64_t GpuMemory() const;

 private:
  pid_t pid_;
  std::string target_;
};

// Uniform floats, rounded to `dtype`.
Tensor RandomTensor(std::mt19937& random, const Shape& shape, float low, float high,
                    DType dtype = DType::kFloat);

inline Tensor Int32s(const std::vector<int32_t>& values) { return Tensor::Vector(values); }
inline AttrValue List(const std::vector<int64_t>& values) { return values; }

}  // namespace headrace::client
