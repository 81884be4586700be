#pragma once

#include <cstdint>

#include "server/exec/dataflow.h"

namespace headrace {
namespace pb {
class RunMetadata;
}  // namespace pb

// When and where a node ran.
struct Span {
  // Wall-clock time, so that the traces of several tasks line up.
  void Begin();
  void End();

  int64_t start_ns = 0;
  int64_t end_ns = 0;
  uint32_t thread = 0;
};

// Hears of each live node of one run, from one thread at a time.
class Observer {
 public:
  virtual ~Observer() = default;
  // An output that is not valid() is dead.
  virtual void OnNode(Dataflow::Ready ready, Span span, const Tensor* outputs) = 0;
  // Adds its findings, after the run.
  virtual void Export(pb::RunMetadata& metadata) = 0;
};

}  // namespace headrace
