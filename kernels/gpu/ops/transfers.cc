#include "kernels/gpu/ops/transfers.h"

#include "kernels/list/tensor_list.h"

namespace headrace::gpu {
namespace {

// A smaller download is copied on into ordinary memory, since it may be kept for long.
constexpr size_t kMinPinnedResult = 64 << 10;

Variant Leaving(GpuDevice& device, const Variant& variant) {
  if (const auto* list = dynamic_cast<const TensorList*>(variant.get())) {
    const auto copy = std::make_shared<TensorList>(*list);
    for (Tensor& element : copy->elements) {
      if (AcceleratorOf(element) != nullptr) element = StartDownloads(device, element);
    }
    return Variant(copy);
  }
  const auto* handle = dynamic_cast<const ResourceHandle*>(variant.get());
  if (handle == nullptr || handle->owned == nullptr) return variant;
  const auto name = std::make_shared<ResourceHandle>(*handle);
  name->owned = nullptr;
  return Variant(name);
}

// A value from another GPU stays there until it is needed.
Runtime& RuntimeOf(const Tensor& tensor) {
  return static_cast<GpuDevice*>(AcceleratorOf(tensor))->runtime();
}

class UploadKernel final : public Kernel {
 public:
  void Compute(Call& c) override { c.set_output(0, GpuDevice::Of(c).runtime().Upload(c.input(0))); }
};

class ConstantUploadKernel final : public Kernel {
 public:
  void Compute(Call& c) override {
    const std::scoped_lock lock(mutex_);
    if (shared_ == nullptr) shared_ = GpuDevice::Of(c).Constant(c.input(0));
    c.set_output(0, shared_->Reshaped(c.input(0).shape()));
  }

 private:
  std::mutex mutex_;
  std::shared_ptr<const Tensor> shared_;
};

class DownloadKernel final : public AsyncKernel {
 public:
  void Start(Call& c, Done done) override {
    const Tensor value = c.TakeInput(0);
    if (AcceleratorOf(value) == nullptr) {
      c.set_output(0, StartDownloads(GpuDevice::Of(c), value));
      if (value.dtype() != DType::kVariant) return done(absl::OkStatus());
      return GpuDevice::Of(c).runtime().Then(std::move(done));
    }
    Runtime& runtime = RuntimeOf(value);
    c.set_output(0, runtime.NewHostTensor(value.dtype(), value.shape()));
    runtime.Download(value, c.output(0), [&c, done = std::move(done)](absl::Status status) mutable {
      if (status.ok() && c.output(0).num_bytes() < kMinPinnedResult) {
        status = Catch([&] { c.set_output(0, c.output(0).DeepCopy()); });
      }
      done(std::move(status));
    });
  }
};

}  // namespace

Accelerator* FindHolder(const Tensor& value) {
  if (value.dtype() != DType::kVariant) return AcceleratorOf(value);
  for (const Variant& variant : value.flat<Variant>()) {
    const auto* list = dynamic_cast<const TensorList*>(variant.get());
    for (int64_t i = 0; list != nullptr && i < list->size(); ++i) {
      if (Accelerator* device = AcceleratorOf(list->elements[i])) return device;
    }
  }
  return nullptr;
}

Tensor StartDownloads(GpuDevice& device, const Tensor& value) {
  if (AcceleratorOf(value) != nullptr) {
    Runtime& runtime = RuntimeOf(value);
    Tensor copy = runtime.NewHostTensor(value.dtype(), value.shape());
    runtime.Download(value, copy, nullptr);
    if (&runtime != &device.runtime()) runtime.Wait();
    return copy;
  }
  if (StorageType(value.dtype()) != DType::kVariant) return value;
  Tensor copy(value.dtype(), value.shape());
  std::ranges::transform(value.flat<Variant>(), copy.mutable_raw<Variant>(),
                         [&](const Variant& variant) { return Leaving(device, variant); });
  return copy;
}

std::unique_ptr<Kernel> NewUploadKernel() { return std::make_unique<UploadKernel>(); }
std::unique_ptr<Kernel> NewConstantUploadKernel() {
  return std::make_unique<ConstantUploadKernel>();
}
std::unique_ptr<Kernel> NewDownloadKernel() { return std::make_unique<DownloadKernel>(); }

}  // namespace headrace::gpu
