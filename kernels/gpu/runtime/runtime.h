#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "kernels/device/accelerator.h"
#include "kernels/gpu/plugin/backend.h"
#include "kernels/gpu/runtime/block_cache.h"
#include "kernels/gpu/runtime/completions.h"
#include "kernels/gpu/runtime/launcher.h"

namespace headrace::gpu {

inline Address AddressOf(const void* data) { return reinterpret_cast<Address>(data); }

// One GPU's memory and the order of its work. Thread-safe.
//
// Commands run in the order in which they are submitted, so a buffer may be released, and its
// memory used again, as soon as its last command is submitted. Copies run beside commands, and hold
// on to their tensors until they end.
//
// A fault of the device cannot be laid to any one step, and fails all that come after it.
class Runtime final : public Allocator, public Stream {
 public:
  Runtime(std::unique_ptr<Backend> backend, Accelerator& owner);
  // Waits for all work. Buffers may outlive it, but must not be used.
  ~Runtime() override;

  // Waits for the device only if memory has run out.
  Buffer* Allocate(size_t bytes) override;
  size_t limit() const override { return limit_; }
  void Trim() override;

  void Submit(const Command& command);
  // `to` is on this device, and has as many bytes as `from`. A host's tensor is read at once.
  void Copy(const Tensor& from, Tensor& to) override;
  void Then(Done done) override;

  // A tensor of the host or of another GPU, on this one. It may overlap with earlier commands.
  Tensor Upload(const Tensor& from);
  // A tensor to download into. It is pinned if that is possible.
  Tensor NewHostTensor(DType dtype, Shape shape);
  // Either throws or calls `done`, which may be null, once `to` is filled.
  void Download(const Tensor& from, const Tensor& to, Done done);
  // Blocks until everything so far has finished.
  void Wait();

  // What `make` gives: a copy of `tensor` in another order, which `shape` tells from other orders.
  // That of a constant is made once, and lives as long as the constant.
  Tensor Rearranged(const Tensor& tensor, const Shape& shape, absl::FunctionRef<Tensor()> make);

 private:
  struct Memory;
  class GpuBuffer;
  class PinnedBuffer;
  class PinnedAllocator;

  // These need the mutex.
  void Drive(absl::FunctionRef<void()> body);
  std::unique_ptr<Event> MarkCommands();
  std::unique_ptr<Event> MarkAll();
  void Defer(std::unique_ptr<Event> event, Done done);
  void FreeCached();
  void BeginUpload(bool to_is_idle);
  std::unique_ptr<Event> EndUpload(Tensor source);

  void Receive(const Tensor& from, Tensor& to, bool to_is_idle);
  void ReceiveFromPeer(const Tensor& from, Tensor& to, bool to_is_idle);

  Accelerator& owner_;
  const std::shared_ptr<Memory> memory_;
  Backend& backend_;
  const size_t limit_;

  std::mutex mutex_;  // Guards the backend too.
  Launcher launcher_;
  absl::Status fault_;
  bool busy_ = false;  // Something has been queued since the last Defer.
  // How many times the compute lane has been marked, and the latest mark known to be reached. No
  // command uses a block once that is its `idle_at`.
  std::atomic<uint64_t>& marks_;
  std::atomic<uint64_t> reached_ = 0;
  std::atomic<int64_t> deferred_ = 0;
  std::unique_ptr<Completions> completions_ = std::make_unique<Completions>();
};

}  // namespace headrace::gpu
