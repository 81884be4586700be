// The GPU plugin for NVIDIA's devices: memory, streams, events and graphs.
#include <cstdio>
#include <set>

#include "kernels/cuda/blas.h"
#include "kernels/cuda/dnn.h"
#include "kernels/gpu/plugin/backend.h"

namespace headrace::gpu {
namespace {

constexpr size_t kWorkspaceBytes = size_t{256} << 20;
// Left to the driver, which loads kernels and builds graphs as they are first needed.
constexpr size_t kHeadroomBytes = size_t{512} << 20;

using OwnedStream = Owned<cudaStream_t, cudaStreamDestroy>;
using OwnedMemory = Owned<void*, cudaFree>;

// The device is a setting of each thread.
void Select(int device) { Check(cudaSetDevice(device), "select a device"); }

// For calls whose failure is no fault. Libraries would otherwise find it as the last error.
bool Succeeds(cudaError_t error) {
  if (error != cudaSuccess) cudaGetLastError();
  return error == cudaSuccess;
}

struct CudaEvent final : Event {
  void Wait() override {
    Select(device);
    Check(cudaEventSynchronize(event), "finish its work");
  }

  int device = 0;
  Owned<cudaEvent_t, cudaEventDestroy> event;
};

struct CudaGraph final : Recording {
  void Launch() override {
    Select(device);
    Check(cudaGraphLaunch(graph, stream), "launch a graph");
  }

  int device = 0;
  cudaStream_t stream = nullptr;
  Owned<cudaGraphExec_t, cudaGraphExecDestroy> graph;
};

class CudaGpu final : public Backend {
 public:
  explicit CudaGpu(int device) : device_(device) {
    Check(cudaGetDeviceProperties(&properties_, device), "describe a device");
    if (properties_.major < 8) {
      throw std::runtime_error(name() + " is older than compute capability 8.0");
    }
    Select(device);
    for (OwnedStream& stream : streams_) {
      Check(cudaStreamCreateWithFlags(stream.out(), cudaStreamNonBlocking), "create a stream");
    }
    Check(cudaMalloc(workspace_.out(), kWorkspaceBytes), "allocate its workspace");
    blas_ = std::make_unique<Blas>(Workspace{workspace_, kWorkspaceBytes});
    dnn_ = std::make_unique<Dnn>(Workspace{workspace_, kWorkspaceBytes});
  }
  ~CudaGpu() override { cudaSetDevice(device_); }

  std::string name() const override { return properties_.name; }
  size_t memory_size() const override { return properties_.totalGlobalMem; }

  Address Allocate(size_t bytes) override {
    Select(device_);
    size_t free = 0, total = 0;
    Check(cudaMemGetInfo(&free, &total), "measure its memory");
    void* memory = nullptr;
    if (bytes + kHeadroomBytes > free || !Succeeds(cudaMalloc(&memory, bytes))) return 0;
    return reinterpret_cast<Address>(memory);
  }
  void Free(Address address) override {
    if (Succeeds(cudaSetDevice(device_))) Succeeds(cudaFree(Pointer(address)));
  }
  void* AllocatePinned(size_t bytes) override {
    Select(device_);
    void* memory = nullptr;
    return Succeeds(cudaHostAlloc(&memory, bytes, cudaHostAllocPortable)) ? memory : nullptr;
  }
  void FreePinned(void* memory) override {
    if (Succeeds(cudaSetDevice(device_))) Succeeds(cudaFreeHost(memory));
  }

  void Launch(const Command& command) override { LaunchOn(Stream(Lane::kCompute), command); }

  std::unique_ptr<Recording> Record(std::span<const Command> commands) override {
    Select(device_);
    const cudaStream_t stream = streams_[kRecordingStream];
    if (!Succeeds(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed))) return nullptr;
    bool complete = true;
    try {
      // A library that declines only now must not leave its slow stand-in in a graph.
      for (const Command& command : commands) complete &= LaunchOn(stream, command);
    } catch (const std::exception&) {
      cudaGetLastError();
      complete = false;
    }
    Owned<cudaGraph_t, cudaGraphDestroy> graph;
    auto recording = std::make_unique<CudaGraph>();
    recording->device = device_;
    recording->stream = Stream(Lane::kCompute);
    if (Succeeds(cudaStreamEndCapture(stream, graph.out())) && complete &&
        Succeeds(cudaGraphInstantiate(recording->graph.out(), graph, 0))) {
      return recording;
    }
    WarnOnce("a stretch of kernels cannot be replayed as a CUDA graph");
    return nullptr;
  }

  void Upload(Address to, const void* from, size_t bytes) override {
    Transfer(Pointer(to), from, bytes, Lane::kUpload);
  }
  void UploadFromPeer(Address to, Address from, size_t bytes) override {
    Transfer(Pointer(to), Pointer(from), bytes, Lane::kUpload);
  }
  void Download(void* to, Address from, size_t bytes) override {
    Transfer(to, Pointer(from), bytes, Lane::kDownload);
  }

  std::unique_ptr<Event> Mark(Lane lane) override {
    const cudaStream_t stream = Stream(lane);
    auto mark = std::make_unique<CudaEvent>();
    mark->device = device_;
    Check(cudaEventCreateWithFlags(mark->event.out(), cudaEventDisableTiming), "create an event");
    Check(cudaEventRecord(mark->event, stream), "record an event");
    return mark;
  }
  void Await(Lane lane, const Event& event) override {
    Check(cudaStreamWaitEvent(Stream(lane), static_cast<const CudaEvent&>(event).event, 0),
          "wait for an event");
  }

 private:
  static constexpr int kRecordingStream = kNumLanes;

  // Also selects the device.
  cudaStream_t Stream(Lane lane) const {
    Select(device_);
    return streams_[static_cast<int>(lane)];
  }

  // The host and all devices share one address space, from which CUDA tells the direction.
  void Transfer(void* to, const void* from, size_t bytes, Lane lane) const {
    Check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, Stream(lane)), "copy memory");
  }

  // Returns false if a library has declined.
  bool LaunchOn(cudaStream_t stream, const Command& command) {
    const auto* const convolve = std::get_if<Convolve>(&command);
    const auto* const pool = std::get_if<Pool>(&command);
    const char *reason = nullptr, *what = nullptr;
    if (const auto* gemm = std::get_if<Gemm>(&command)) {
      what = "cuBLAS declines a product";
      reason = blas_->Launch(*gemm, stream);
    } else if (convolve != nullptr && !convolve->is_light() && convolve->window.symmetric()) {
      what = "cuDNN declines a convolution";
      reason = dnn_->Launch(*convolve, stream);
    } else if (pool != nullptr && pool->window.symmetric()) {
      what = "cuDNN declines a pooling";
      reason = dnn_->Launch(*pool, stream);
    } else if (const auto* normalize = std::get_if<Normalize>(&command)) {
      what = "cuDNN declines a batch normalization";
      reason = dnn_->Launch(*normalize, stream);
    }
    if (what == nullptr || reason != nullptr) LaunchPortable(command, stream);
    if (reason != nullptr) WarnOnce(std::string(what) + " (" + reason + "): a slow kernel runs it");
    return reason == nullptr;
  }

  void WarnOnce(const std::string& text) {
    if (warnings_.insert(text).second) std::fprintf(stderr, "GPU %d: %s\n", device_, text.c_str());
  }

  const int device_;
  cudaDeviceProp properties_ = {};
  OwnedStream streams_[kNumLanes + 1];
  OwnedMemory workspace_;
  std::unique_ptr<Blas> blas_;
  std::unique_ptr<Dnn> dnn_;
  std::set<std::string> warnings_;
};

class CudaPlugin final : public Plugin {
 public:
  int CountDevices() override {
    int count = 0;
    Check(cudaGetDeviceCount(&count), "list its devices");
    return count;
  }
  std::unique_ptr<Backend> Open(int device) override { return std::make_unique<CudaGpu>(device); }
};

}  // namespace
}  // namespace headrace::gpu

headrace::gpu::Plugin* HeadraceGpuPlugin(int version) {
  static headrace::gpu::CudaPlugin plugin;
  return version == headrace::gpu::kPluginVersion ? &plugin : nullptr;
}
