#include "server/gpu/discovery.h"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "kernels/gpu/gpu.h"
#include "spdlog/spdlog.h"

namespace headrace {
namespace {

std::vector<int> ParseNumbers(std::string_view choice) {
  std::vector<int> numbers;
  for (const std::string_view text : absl::StrSplit(choice, ',')) {
    int number = 0;
    Require(
        absl::SimpleAtoi(text, &number) && number >= 0 && std::ranges::count(numbers, number) == 0,
        "--gpus must be all, none or different numbers such as 0,2, not '", choice, "'");
    numbers.push_back(number);
  }
  return numbers;
}

std::string FindPlugin() {
  const char* const named = std::getenv("HEADRACE_GPU_PLUGIN");
  if (named != nullptr && *named != '\0') return std::filesystem::absolute(named);
  const auto root = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
  for (const char* folder : {"lib", "kernels/cuda"}) {  // In a package, and in Bazel's outputs.
    const std::filesystem::path plugin = root / folder / "libheadrace_cuda.so";
    if (!std::filesystem::exists(plugin)) continue;
    // Asked first, because the plugin's libraries are slow to load.
    if (dlopen("libcuda.so.1", RTLD_LAZY) == nullptr) {
      Fail(Code::kNotFound, "NVIDIA's driver is not installed");
    }
    return plugin;
  }
  Fail(Code::kNotFound, "this build has no CUDA plugin");
}

}  // namespace

void AddGpus(std::string_view choice, ThreadPool& pool, BlockingPool& blocking_pool,
             std::vector<std::unique_ptr<Device>>& devices) {
  if (choice == "none") return;
  const std::vector<int> numbers = choice == "all" ? std::vector<int>() : ParseNumbers(choice);
  std::vector<gpu::OpenedGpu> gpus;
  const absl::Status status =
      Catch([&] { gpus = gpu::OpenGpus(FindPlugin(), numbers, pool, blocking_pool); });
  if (!status.ok()) {
    Require(numbers.empty(), "Cannot use the GPUs ", choice, ": ", status.message());
    spdlog::info("Running without a GPU: {}", status.message());
  }
  for (size_t i = 0; i < gpus.size(); ++i) {
    spdlog::info("/device:GPU:{} is {}, with {} MiB", i, gpus[i].model,
                 gpus[i].device->allocator().limit() >> 20);
    devices.push_back(std::move(gpus[i].device));
  }
}

}  // namespace headrace
