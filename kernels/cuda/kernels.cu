// The only device code: it spreads the items of kernels/gpu/portable over threads.
#include "kernels/cuda/support.h"
#include "kernels/gpu/portable/portable.h"

namespace headrace::gpu {
namespace {

constexpr int kThreadsPerBlock = 128;
constexpr int64_t kMaxBlocks = 1 << 20;

template <typename C>
constexpr int kThreadsPerItem = kTakesTeams<C> ? Team::kSize : 1;

// All members of a team have the same items, so they stay together.
template <typename C>
__global__ void __launch_bounds__(kThreadsPerBlock)
    RunItems(const __grid_constant__ C command, int64_t count) {
  constexpr int64_t kItemsPerBlock = kThreadsPerBlock / kThreadsPerItem<C>;
  for (int64_t item = blockIdx.x * kItemsPerBlock + threadIdx.x / kThreadsPerItem<C>; item < count;
       item += gridDim.x * kItemsPerBlock) {
    if constexpr (kTakesTeams<C>) {
      RunTogether(command, item);
    } else {
      Run(command, item);
    }
  }
}

template <typename C>
void LaunchItems(const C& command, cudaStream_t stream) {
  int64_t count = CountItems(command);
  const dim3 blocks(Least(CountPieces(count, kThreadsPerBlock / kThreadsPerItem<C>), kMaxBlocks));
  void* arguments[] = {const_cast<C*>(&command), &count};
  Check(cudaLaunchKernel(RunItems<C>, blocks, dim3(kThreadsPerBlock), arguments, 0, stream),
        "launch a kernel");
}

}  // namespace

void LaunchPortable(const Command& command, cudaStream_t stream) {
  std::visit([stream](const auto& c) { LaunchItems(c, stream); }, command);
}

}  // namespace headrace::gpu
