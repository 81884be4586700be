// What the files of the CUDA plugin share.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "kernels/gpu/plugin/commands.h"

namespace headrace::gpu {

inline void Check(cudaError_t error, const char* doing) {
  if (error == cudaSuccess) return;
  throw std::runtime_error(std::string("CUDA cannot ") + doing + ": " + cudaGetErrorString(error));
}

inline void* Pointer(Address address) { return reinterpret_cast<void*>(address); }

// Owns a handle of CUDA or of one of its libraries. Pass `out()` to the function that creates it.
template <typename Handle, auto kDestroy>
class Owned {
 public:
  Owned() = default;
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() {
    if (handle_ != nullptr) kDestroy(handle_);
  }

  Handle* out() { return &handle_; }
  operator Handle() const { return handle_; }

 private:
  Handle handle_ = nullptr;
};

// Scratch memory for libraries. One serves all calls, since they run one after another.
struct Workspace {
  void* data = nullptr;
  size_t size = 0;
};

// The key under which what is known about a command's sizes is kept.
template <typename C>
std::string BytesOf(const C& command) {
  return {reinterpret_cast<const char*>(&command), sizeof(command)};
}
// A library's plans are dropped once there are this many, as there may be if shapes keep changing.
inline constexpr size_t kMaxPlans = 4096;

// Launches the command's code from kernels/gpu/portable.
void LaunchPortable(const Command& command, cudaStream_t stream);

}  // namespace headrace::gpu
