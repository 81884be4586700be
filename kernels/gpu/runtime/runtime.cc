#include "kernels/gpu/runtime/runtime.h"

#include <algorithm>
#include <cstring>

#include "kernels/limits/memory.h"

namespace headrace::gpu {
namespace {

using Block = BlockCache::Block;

// The host cannot page pinned memory out. Past this much, copies use ordinary memory.
constexpr size_t kMaxPinnedBytes = size_t{2} << 30;
// An upload is staged in pieces, so that one can travel while the next is being copied.
constexpr size_t kPieceBytes = size_t{2} << 20;

// Work that is half queued cannot be taken back, so the memory limit refuses nothing under it.
struct Lock {
  explicit Lock(std::mutex& mutex) : lock(mutex) {}

  const MemoryGuard bookkeeping{false};
  std::unique_lock<std::mutex> lock;
};

}  // namespace

// What buffers need in order to be released.
struct Runtime::Memory {
  explicit Memory(std::unique_ptr<Backend> opened) : backend(std::move(opened)) {}
  ~Memory() { Free(device.TakeAll(), pinned.TakeAll()); }

  void Free(const std::set<Block>& on_device, const std::set<Block>& on_host) {
    for (const Block& block : on_device) backend->Free(AddressOf(block.data));
    for (const Block& block : on_host) {
      backend->FreePinned(block.data);
      pinned_bytes -= block.size;
    }
  }

  const std::unique_ptr<Backend> backend;
  BlockCache device, pinned;
  size_t pinned_bytes = 0;  // Guarded like the backend.
  std::atomic<uint64_t> marks = 0;
};

class Runtime::GpuBuffer final : public DeviceBuffer {
 public:
  GpuBuffer(Runtime& runtime, Block block, size_t bytes)
      : DeviceBuffer(runtime.owner_, block.data, bytes),
        runtime(runtime),
        block(block),
        memory_(runtime.memory_) {}

  static const GpuBuffer& Of(const Tensor& tensor) {
    return *static_cast<const GpuBuffer*>(tensor.buffer());
  }

  Runtime& runtime;
  const Block block;
  mutable std::mutex mutex;
  mutable Tensor rearranged;  // Guarded by the mutex.

 private:
  void Release() override {
    const MemoryGuard bookkeeping(false);
    if (block.size > 0) memory_->device.Put({block.size, block.data, memory_->marks + 1});
    delete this;
  }

  const std::shared_ptr<Memory> memory_;
};

class Runtime::PinnedBuffer final : public Buffer {
 public:
  PinnedBuffer(std::shared_ptr<Memory> memory, Block block, size_t bytes)
      : Buffer(block.data, bytes, MemorySpace::kHost), memory_(std::move(memory)), block_(block) {}

 private:
  void Release() override {
    const MemoryGuard bookkeeping(false);
    memory_->pinned.Put(block_);
    delete this;
  }

  const std::shared_ptr<Memory> memory_;
  const Block block_;
};

class Runtime::PinnedAllocator final : public Allocator {
 public:
  explicit PinnedAllocator(Runtime& runtime) : runtime_(runtime), memory_(*runtime.memory_) {}

  Buffer* Allocate(size_t bytes) override {
    const size_t size = BlockCache::RoundUp(bytes);
    std::optional<Block> block = memory_.pinned.Take(size);
    if (!block && 0 < size && size <= limit()) block = Obtain(size);
    if (!block) return HostAllocator().Allocate(bytes);
    const MemoryGuard bookkeeping(false);
    return new PinnedBuffer(runtime_.memory_, *block, bytes);
  }
  size_t limit() const override { return kMaxPinnedBytes; }
  void Trim() override { runtime_.Trim(); }

 private:
  std::optional<Block> Obtain(size_t size) {
    const Lock lock(runtime_.mutex_);
    if (memory_.pinned_bytes + size > limit()) memory_.Free({}, memory_.pinned.TakeAll());
    if (memory_.pinned_bytes + size > limit()) return std::nullopt;
    void* const data = memory_.backend->AllocatePinned(size);
    if (data == nullptr) return std::nullopt;
    memory_.pinned_bytes += size;
    return Block{size, static_cast<std::byte*>(data)};
  }

  Runtime& runtime_;
  Memory& memory_;
};

Runtime::Runtime(std::unique_ptr<Backend> backend, Accelerator& owner)
    : owner_(owner),
      memory_(std::make_shared<Memory>(std::move(backend))),
      backend_(*memory_->backend),
      limit_(backend_.memory_size()),
      launcher_(backend_),
      marks_(memory_->marks) {}

Runtime::~Runtime() {
  Catch([&] { Wait(); }).IgnoreError();
  completions_.reset();
}

void Runtime::Drive(absl::FunctionRef<void()> body) {
  if (fault_.ok()) {
    const absl::Status status = Catch(body);
    if (status.ok()) return;
    fault_ = absl::InternalError(
        absl::StrCat("The GPU has failed, and its task must be restarted: ", status.message()));
  }
  Throw(fault_);
}

std::unique_ptr<Event> Runtime::MarkCommands() {
  launcher_.Flush();
  ++marks_;
  return backend_.Mark(Lane::kCompute);
}

// The compute lane waits for every upload.
std::unique_ptr<Event> Runtime::MarkAll() {
  backend_.Await(Lane::kDownload, *MarkCommands());
  return backend_.Mark(Lane::kDownload);
}

// `event` comes after all that has been queued since the last call, and is null if nothing has.
void Runtime::Defer(std::unique_ptr<Event> event, Done done) {
  const uint64_t mark = event != nullptr ? marks_.load() : 0;
  busy_ = false;
  ++deferred_;
  completions_->Add(std::move(event),
                    [this, mark, done = std::move(done)](absl::Status status) mutable {
                      if (status.ok() && mark > 0) {
                        reached_ = mark;
                      } else {
                        const Lock lock(mutex_);
                        status = Catch([&] { Drive([&] { ThrowIfError(status); }); });
                      }
                      --deferred_;
                      if (done != nullptr) done(std::move(status));
                    });
}

void Runtime::FreeCached() {
  // Taken first, so that the wait covers every command that uses them.
  const std::set<Block> on_device = memory_->device.TakeAll(), on_host = memory_->pinned.TakeAll();
  if (on_device.empty() && on_host.empty()) return;
  const absl::Status status = Catch([&] { Drive([&] { MarkAll()->Wait(); }); });
  launcher_.Forget();
  memory_->Free(on_device, on_host);
  ThrowIfError(status);
}

Buffer* Runtime::Allocate(size_t bytes) {
  const MemoryGuard bookkeeping(false);
  if (bytes == 0) return new GpuBuffer(*this, {}, 0);
  const size_t size = BlockCache::RoundUp(bytes);
  if (const std::optional<Block> block = memory_->device.Take(size)) {
    return new GpuBuffer(*this, *block, bytes);
  }
  const Lock lock(mutex_);
  Address address = 0;
  const auto ask = [&] { Drive([&] { address = backend_.Allocate(size); }); };
  if (bytes <= limit_) ask();
  if (bytes <= limit_ && address == 0) {
    FreeCached();
    ask();
  }
  if (address == 0) {
    Fail(Code::kResourceExhausted, "Out of memory when allocating ", bytes,
         " bytes on a GPU that has ", limit_, " in all");
  }
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return new GpuBuffer(*this, {size, reinterpret_cast<std::byte*>(address)}, bytes);
}

void Runtime::Trim() {
  const Lock lock(mutex_);
  Catch([&] { FreeCached(); }).IgnoreError();
}

void Runtime::Submit(const Command& command) {
  const Lock lock(mutex_);
  busy_ = true;
  Drive([&] { launcher_.Add(command); });
}

void Runtime::Then(Done done) {
  Lock held(mutex_);
  if (!busy_ && deferred_ == 0) {
    const absl::Status status = fault_;
    held.lock.unlock();
    return done(status);
  }
  std::unique_ptr<Event> event;
  // A fault reaches `done` through Defer.
  if (busy_) Catch([&] { Drive([&] { event = MarkAll(); }); }).IgnoreError();
  Defer(std::move(event), std::move(done));
}

void Runtime::Wait() {
  std::unique_ptr<Event> event;
  {
    const Lock lock(mutex_);
    Drive([&] { event = MarkAll(); });
  }
  event->Wait();
}

void Runtime::Copy(const Tensor& from, Tensor& to) {
  if (AcceleratorOf(from) != &owner_) return Receive(from, to, /*to_is_idle=*/false);
  const auto bytes = static_cast<int64_t>(from.num_bytes());
  const Address source = AddressOf(from.data()), target = AddressOf(to.data());
  if (bytes == 0 || source == target) return;
  const int64_t cell = int64_t{1} << std::countr_zero(source | target | bytes | 16);
  Submit(gpu::Copy{.grid = {1, {bytes / cell}},
                   .cell_size = cell,
                   .from = source,
                   .to = target,
                   .from_strides = {cell},
                   .to_strides = {cell}});
}

Tensor Runtime::Upload(const Tensor& from) {
  Tensor to(from.dtype(), from.shape(), *this);
  Receive(from, to, GpuBuffer::Of(to).block.idle_at <= reached_);
  return to;
}

void Runtime::Receive(const Tensor& from, Tensor& to, bool to_is_idle) {
  const size_t bytes = from.num_bytes();
  if (bytes == 0) return;
  if (AcceleratorOf(from) != nullptr) return ReceiveFromPeer(from, to, to_is_idle);
  if (bytes <= Store::kMaxSize) {
    Store store = {.to = AddressOf(to.data()), .size = static_cast<int64_t>(bytes)};
    std::memcpy(store.bytes, from.data(), bytes);
    return Submit(store);
  }
  {
    const Lock lock(mutex_);
    Drive([&] { BeginUpload(to_is_idle); });
  }
  Tensor staged = NewHostTensor(from.dtype(), from.shape());
  owner_.pool().ParallelTasks((bytes + kPieceBytes - 1) / kPieceBytes, [&](int64_t piece) {
    const size_t begin = piece * kPieceBytes, size = std::min(kPieceBytes, bytes - begin);
    std::byte* const copy = staged.mutable_raw<std::byte>() + begin;
    std::memcpy(copy, from.raw<std::byte>() + begin, size);
    const Lock lock(mutex_);
    Drive([&] { backend_.Upload(AddressOf(to.data()) + begin, copy, size); });
  });
  const Lock lock(mutex_);
  Drive([&] { EndUpload(std::move(staged)); });
}

void Runtime::ReceiveFromPeer(const Tensor& from, Tensor& to, bool to_is_idle) {
  Runtime& peer = GpuBuffer::Of(from).runtime;
  const MemoryGuard bookkeeping(false);
  const std::scoped_lock locks(mutex_, peer.mutex_);
  std::unique_ptr<Event> event;
  peer.Drive([&] { event = peer.MarkCommands(); });
  Drive([&] {
    BeginUpload(to_is_idle);
    backend_.Await(Lane::kUpload, *event);
    backend_.UploadFromPeer(AddressOf(to.data()), AddressOf(from.data()), from.num_bytes());
    event = EndUpload(from);
  });
  // The tensor may be a ref variable's, which the peer's next command is free to update.
  peer.Drive([&] { peer.backend_.Await(Lane::kCompute, *event); });
}

void Runtime::BeginUpload(bool to_is_idle) {
  launcher_.Flush();
  if (!to_is_idle) backend_.Await(Lane::kUpload, *MarkCommands());
}

std::unique_ptr<Event> Runtime::EndUpload(Tensor source) {
  std::unique_ptr<Event> uploaded = backend_.Mark(Lane::kUpload);
  backend_.Await(Lane::kCompute, *uploaded);
  Defer(MarkAll(), [source = std::move(source)](const absl::Status&) {});
  return uploaded;
}

Tensor Runtime::Rearranged(const Tensor& tensor, const Shape& shape,
                           absl::FunctionRef<Tensor()> make) {
  const GpuBuffer& buffer = GpuBuffer::Of(tensor);
  if (!buffer.frozen() || tensor.num_bytes() != buffer.size()) return make();
  const std::scoped_lock lock(buffer.mutex);
  Tensor& kept = buffer.rearranged;
  if (kept.dtype() != tensor.dtype() || kept.shape() != shape) kept = make();
  return kept;
}

Tensor Runtime::NewHostTensor(DType dtype, Shape shape) {
  PinnedAllocator pinned(*this);
  return {dtype, std::move(shape), pinned};
}

void Runtime::Download(const Tensor& from, const Tensor& to, Done done) {
  const Lock lock(mutex_);
  std::unique_ptr<Event> event;
  Drive([&] {
    backend_.Await(Lane::kDownload, *MarkCommands());
    if (from.num_bytes() > 0) {
      backend_.Download(const_cast<void*>(to.data()), AddressOf(from.data()), from.num_bytes());
    }
    event = backend_.Mark(Lane::kDownload);
  });
  Defer(std::move(event),
        [from = from, to = to, done = std::move(done)](absl::Status status) mutable {
          // Before the step goes on, so that it finds the same blocks free each time.
          from.Reset();
          to.Reset();
          if (done != nullptr) done(std::move(status));
        });
}

}  // namespace headrace::gpu
