// How one kernel serves both the CPU and a GPU. It reads attrs, checks shapes and reports errors
// itself, and leaves the elements to an engine, such as CopyView. An engine that is given tensors
// in device memory hands its work to their Accelerator.
#pragma once

#include <utility>

#include "kernels/core/device.h"

namespace headrace {

struct StridedView;
namespace nn {
struct Convolution;
struct Epilogue;
struct Product;
}  // namespace nn

// A device with memory of its own. Tensors given to it are in that memory, as is what an Epilogue
// points to. Each method is the counterpart of the engine that it names, and only queues its work.
class Accelerator : public Device {
 public:
  using Device::Device;

  // kernels/array/strided_copy.h. `from` may be a single element on the host.
  virtual void CopyView(const Tensor& from, const StridedView& source, Tensor& to,
                        const StridedView& target) = 0;
  // kernels/array/gather.h. `params` is [batches, outer, (one size for each coordinate), width] and
  // `indices` [batches, count, coordinates]. Bad indices give zeros.
  virtual void Gather(const Tensor& params, const Tensor& indices, Tensor& result) = 0;
  // kernels/nn/multiplier.h. `b` may be a single element on the host.
  virtual void Multiply(const nn::Product& product, const Tensor& a, const Tensor& b, Tensor& c,
                        const nn::Epilogue& epilogue) = 0;
  // kernels/nn/convolution.h.
  virtual void Convolve(const nn::Convolution& convolution, const Tensor& first,
                        const Tensor& second, Tensor& result, const nn::Epilogue& epilogue) = 0;
  // kernels/nn/epilogue.h. Add broadcasts both terms to the shape of the sum.
  virtual void Finish(const nn::Epilogue& epilogue, Tensor& result) = 0;
  virtual void Add(const Tensor& x, const Tensor& y, Tensor& sum) = 0;

  // The value in host memory, wherever it or its parts are. It blocks until the device has caught
  // up, so it is only for looking at a step.
  virtual Tensor ReadBack(const Tensor& value) = 0;
};

// Every buffer in MemorySpace::kDevice is one of these. The host must not touch its data.
class DeviceBuffer : public Buffer {
 public:
  Accelerator& device() const { return device_; }

 protected:
  DeviceBuffer(Accelerator& device, std::byte* data, size_t size)
      : Buffer(data, size, MemorySpace::kDevice), device_(device) {}

 private:
  Accelerator& device_;
};

// Null if the tensor is in host memory.
inline Accelerator* AcceleratorOf(const Tensor& tensor) {
  const Buffer* const buffer = tensor.buffer();
  if (buffer == nullptr || buffer->space() == MemorySpace::kHost) [[likely]] {
    return nullptr;
  }
  return &static_cast<const DeviceBuffer*>(buffer)->device();
}

// An uninitialized tensor with the dtype of `model`, and in the same memory.
inline Tensor NewTensorBeside(const Tensor& model, Shape shape) {
  Accelerator* const device = AcceleratorOf(model);
  if (device == nullptr) return {model.dtype(), std::move(shape)};
  return {model.dtype(), std::move(shape), device->allocator()};
}

// Tensor::DeepCopy, in whatever memory the tensor is.
inline Tensor CopyBeside(const Tensor& tensor) {
  Accelerator* const device = AcceleratorOf(tensor);
  if (device == nullptr) return tensor.DeepCopy();
  Tensor copy = NewTensorBeside(tensor, tensor.shape());
  device->stream()->Copy(tensor, copy);
  return copy;
}

}  // namespace headrace
