#include "tests/gpu/harness.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace headrace::client {

Workers::Workers(int count) {
  const char* const binary = std::getenv("HEADRACE_BINARY");
  Require(binary != nullptr, "HEADRACE_BINARY must name the server");
  const std::string workers = absl::StrCat(count);
  int ends[2];
  pid_ = pipe(ends) == 0 ? fork() : -1;
  Require(pid_ >= 0, "Cannot start a process");
  if (pid_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(ends[1], STDOUT_FILENO);
    execl(binary, binary, "cluster", "--ps", "0", "--workers", workers.c_str(), nullptr);
    _exit(EXIT_FAILURE);
  }
  close(ends[1]);
  // It prints "TASK TARGET" for each.
  std::string text;
  for (char next = 0; std::ranges::count(text, '\n') < count; text += next) {
    Require(read(ends[0], &next, 1) == 1, binary, " has not started");
  }
  close(ends[0]);
  const size_t begin = text.find(' ') + 1;
  target_ = text.substr(begin, text.find('\n') - begin);
}

Workers::~Workers() {
  kill(pid_, SIGTERM);
  waitpid(pid_, nullptr, 0);
}

Session Workers::Connect(const Graph& graph) const {
  return Must(
      Session::Connect(target_, graph, {.timeout = absl::Minutes(5), .isolate_state = true}));
}

int64_t Workers::GpuMemory() const {
  for (const DeviceDescription& device : Must(Connect(Graph()).ListDevices())) {
    if (device.type == "GPU") return device.memory_bytes;
  }
  return 0;
}

Tensor RandomTensor(std::mt19937& random, const Shape& shape, float low, float high, DType dtype) {
  Tensor tensor(DType::kFloat, shape);
  for (float& value : tensor.mutable_flat<float>()) {
    value = low + (high - low) * static_cast<float>(random() >> 8) * 0x1p-24F;
  }
  return Must(ConvertTensor(tensor, dtype));
}

}  // namespace headrace::client
