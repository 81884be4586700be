#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <tuple>

#include "kernels/core/call.h"
#include "kernels/gpu/runtime/runtime.h"

namespace headrace::gpu {

// Nothing if a GPU has no use for the dtype.
std::optional<Type> TypeOf(DType dtype);
inline bool IsFloat(DType dtype) {
  return dtype == DType::kFloat || dtype == DType::kHalf || dtype == DType::kBFloat16;
}

// Throws unless the tensor is in a GPU's memory.
Array ArrayOf(const Tensor& tensor);
// The tuples along the last dimension of `tuples`, for a table with these leading sizes.
Indices IndicesOf(const Tensor& tuples, std::span<const int64_t> sizes);

class GpuDevice final : public Accelerator {
 public:
  static constexpr std::string_view kType = "GPU";

  GpuDevice(std::unique_ptr<Backend> backend, ThreadPool& pool, BlockingPool& blocking_pool);
  static GpuDevice& Of(const Call& call) { return static_cast<GpuDevice&>(*call.context().device); }

  std::string_view type() const override { return kType; }
  Allocator& allocator() override { return runtime_; }
  Stream* stream() override { return &runtime_; }

  void CopyView(const Tensor& from, const StridedView& source, Tensor& to,
                const StridedView& target) override;
  void Gather(const Tensor& params, const Tensor& indices, Tensor& result) override;
  void Multiply(const nn::Product& product, const Tensor& a, const Tensor& b, Tensor& c,
                const nn::Epilogue& epilogue) override;
  void Convolve(const nn::Convolution& convolution, const Tensor& first, const Tensor& second,
                Tensor& result, const nn::Epilogue& epilogue) override;
  void Finish(const nn::Epilogue& epilogue, Tensor& result) override;
  void Add(const Tensor& x, const Tensor& y, Tensor& sum) override;
  Tensor ReadBack(const Tensor& value) override;

  Runtime& runtime() { return runtime_; }
  // What the CPU kernels of a GPU's nodes run on.
  Device& host() { return host_; }

  Tensor New(DType dtype, Shape shape) { return {dtype, std::move(shape), runtime_}; }
  void Submit(const Command& command) { runtime_.Submit(command); }
  // The tensor, or a copy if it does not lie where libraries need it.
  Tensor Aligned(const Tensor& tensor);
  // A frozen copy of a host tensor that never changes. All who ask at one time share it.
  std::shared_ptr<const Tensor> Constant(const Tensor& value);

 private:
  using ConstantKey = std::tuple<const void*, DType, int64_t>;

  CpuDevice host_;
  std::mutex mutex_;
  std::map<ConstantKey, std::weak_ptr<const Tensor>> constants_;
  size_t sweep_at_ = 0;  // The size at which expired constants are next dropped.
  Runtime runtime_;      // Last, since its thread runs kernels.
};

}  // namespace headrace::gpu
