// All that the server knows of GPUs: how to open them, and what their nodes need.
//
// A GPU's share of a step has two kinds of node. Those with floats have GPU kernels. Those with
// only integers, flags and handles run their CPU kernels in the host's memory, so that shapes,
// counters and predicates never wait for the GPU.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/core/device.h"
#include "kernels/core/node_info.h"

namespace headrace::gpu {

inline constexpr std::string_view kDeviceType = "GPU";

struct OpenedGpu {
  std::unique_ptr<Device> device;
  std::string model;
};

// Loads a plugin, and opens its devices of those numbers, or all if there are none. Throws the
// reason if it cannot.
std::vector<OpenedGpu> OpenGpus(const std::string& plugin, std::vector<int> numbers,
                                ThreadPool& pool, BlockingPool& blocking_pool);

// The ops that have GPU kernels, in name order.
std::vector<std::string> OpsWithKernels();

// Whether the node can be placed on a GPU.
bool CanRun(const NodeInfo& node);

// Float, half and bfloat16.
bool LivesOnDevice(DType dtype);

// The value with all its parts in host memory. It blocks, so it is only for looking at a step.
Tensor OnHost(const Tensor& value);

// Which kernel a node that CanRun should have.
struct Needs {
  enum class Side : uint8_t {
    kHost,
    kDevice,
    kLikeInputs,  // It has no floats, and is worth a GPU only if some input is there already.
  };

  Side side = Side::kHost;
  // Which tensors the GPU kernel has in device memory. A list counts if its elements may be.
  std::vector<bool> device_inputs, device_outputs;
};
Needs NeedsOf(const NodeInfo& node);

// The same node with a kernel for kDeviceType, which is its GPU kernel or else its CPU kernel.
NodeInfoPtr Bind(NodeInfoPtr node, bool on_device);

// A node, already bound, that moves its input to the other memory.
enum class Transfer : uint8_t { kUpload, kConstantUpload, kDownload };
NodeInfoPtr MakeTransfer(Transfer transfer, std::string name, std::string origin, DType dtype);

}  // namespace headrace::gpu
