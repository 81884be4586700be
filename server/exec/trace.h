#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "server/exec/program.h"

namespace headrace {
namespace pb {
class DeviceStepStats;
}  // namespace pb

// When each node of one run ran and what it produced. Not thread-safe.
class Trace {
 public:
  struct Span {
    // Wall-clock time, so that the traces of several tasks line up.
    void Begin();
    void End();

    int64_t start_ns = 0;
    int64_t end_ns = 0;
    uint32_t thread = 0;
  };

  // Past a bound, which only long loops reach, further nodes are left out.
  void Add(const Instruction& instruction, Span span, const Tensor* outputs);
  void Export(const Program& program, pb::DeviceStepStats& out) const;

 private:
  struct Output {
    int slot;
    DType dtype;
    Shape shape;
  };
  struct Entry {
    const Instruction* instruction;
    Span span;
    std::vector<Output> outputs;
  };

  std::vector<Entry> entries_;
};

}  // namespace headrace
