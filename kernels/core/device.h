#pragma once

#include <string_view>

#include "absl/functional/any_invocable.h"
#include "absl/status/status.h"
#include "kernels/core/buffer.h"
#include "kernels/core/tensor.h"
#include "kernels/core/thread_pool.h"

namespace headrace {

// Called exactly once, on any thread, possibly before the call that was given it returns.
using Done = absl::AnyInvocable<void(absl::Status)>;

// A device's ordered queue of work. Its kernels return once their work is queued here, so a tensor
// in device memory is ready only for later work on the same stream.
class Stream {
 public:
  virtual ~Stream() = default;
  // Queues a copy between tensors of one dtype and shape, each in host or device memory.
  virtual void Copy(const Tensor& from, Tensor& to) = 0;
  // An event: calls `done` once everything queued so far has finished.
  virtual void Then(Done done) = 0;
};

// Something that runs kernels. A task's devices outlive all of its sessions. They have no names of
// their own, because a session may rename tasks. Thread-safe.
class Device {
 public:
  Device(ThreadPool& pool, BlockingPool& blocking_pool)
      : pool_(pool), blocking_pool_(blocking_pool) {}
  virtual ~Device() = default;

  virtual std::string_view type() const = 0;
  virtual Allocator& allocator() = 0;
  // Null if kernels work in host memory and have finished when they return.
  virtual Stream* stream() = 0;

  ThreadPool& pool() const { return pool_; }
  BlockingPool& blocking_pool() const { return blocking_pool_; }

 private:
  ThreadPool& pool_;
  BlockingPool& blocking_pool_;
};

class CpuDevice final : public Device {
 public:
  static constexpr std::string_view kType = "CPU";
  using Device::Device;
  std::string_view type() const override { return kType; }
  Allocator& allocator() override { return HostAllocator(); }
  Stream* stream() override { return nullptr; }
};

}  // namespace headrace
