#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "kernels/core/context.h"
#include "server/exec/program.h"
#include "server/exec/rendezvous.h"
#include "server/exec/trace.h"

namespace headrace {

// Throws the error for a fetch that turned out to be dead.
[[noreturn]] void FailDeadFetch(std::string_view name);

// How much a thread that starts or resumes a run may do for it.
enum class Lender {
  kGuest,    // A network thread, say: cheap nodes for a short while, and nothing else.
  kCompute,  // A thread of the compute pool: anything that does not block.
  kCaller,   // A thread that would only wait otherwise: anything.
};

struct RunRequest {
  Context context;
  std::vector<Tensor> args;
  // These must outlive the call of `done`. The rendezvous must fail its waiters once the context's
  // token is cancelled, and `done` should flush it.
  Rendezvous* rendezvous = nullptr;
  Trace* trace = nullptr;
  // Whether a node's error cancels the token. A program that may wait needs that in order to end.
  bool cancel_on_error = true;
  // Called once, when nothing of the run is left running.
  Function::Callback done;
};

// Runs one program, any number of times at once. Thread-safe.
//
// At any moment at most one thread owns a run. The owner runs cheap nodes itself, without locks or
// atomics, and hands costly ones to the pools. A thread that finishes such a node, or brings a
// value that was waited for, leaves the result with the owner, or becomes the owner if there is
// none.
class Executor : public std::enable_shared_from_this<Executor> {
 public:
  Executor(const Graph& graph, std::string_view device_type, KernelCache& cache);
  ~Executor();

  const Program& program() const { return program_; }
  // The executor must be held by a shared_ptr.
  void Start(RunRequest request, Lender lender);

 private:
  class Run;

  const Program program_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Run>> idle_runs_;
};

}  // namespace headrace
