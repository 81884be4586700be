#include <dlfcn.h>

#include <numeric>

#include "kernels/gpu/gpu.h"
#include "kernels/gpu/ops/gpu_device.h"

namespace headrace::gpu {
namespace {

// It stays loaded, since a driver's threads may outlive its devices.
Plugin& Load(const std::string& path) {
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) Fail(Code::kNotFound, dlerror());
  const auto entry =
      reinterpret_cast<decltype(&HeadraceGpuPlugin)>(dlsym(library, "HeadraceGpuPlugin"));
  Require(entry != nullptr, path, " is not a GPU plugin");
  Plugin* const plugin = entry(kPluginVersion);
  Require(plugin != nullptr, path, " was built for another release of Headrace");
  return *plugin;
}

}  // namespace

std::vector<OpenedGpu> OpenGpus(const std::string& plugin_path, std::vector<int> numbers,
                                ThreadPool& pool, BlockingPool& blocking_pool) {
  Plugin& plugin = Load(plugin_path);
  std::vector<OpenedGpu> gpus;
  ThrowIfError(Catch([&] {
    const int count = plugin.CountDevices();
    if (numbers.empty()) {
      numbers.resize(count);
      std::iota(numbers.begin(), numbers.end(), 0);
    }
    for (const int number : numbers) {
      Require(0 <= number && number < count, "There is no GPU ", number, " among the ", count,
              " that this process can see");
      std::unique_ptr<Backend> backend = plugin.Open(number);
      std::string model = backend->name();
      gpus.push_back(
          {std::make_unique<GpuDevice>(std::move(backend), pool, blocking_pool), std::move(model)});
    }
  }));
  return gpus;
}

}  // namespace headrace::gpu
