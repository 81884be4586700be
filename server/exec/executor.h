#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "kernels/core/context.h"
#include "server/exec/bound_graph.h"
#include "server/exec/rendezvous.h"

namespace headrace {

class Observer;
class Run;
class RunMonitor;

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
  std::span<const std::unique_ptr<Observer>> observers;
  RunMonitor* monitor = nullptr;
  // Whether a node's error cancels the token. A program that may wait needs that in order to end.
  bool cancel_on_error = true;
  // Called once, when nothing of the run is left running.
  Function::Callback done;
};

// Runs one graph, any number of times at once. Thread-safe.
//
// Shapes are not known in advance, so it begins by taking every node for cheap that is not declared
// otherwise, and puts those in blocks. A node that turns out to have large inputs still runs in its
// block, but is left out of blocks in later runs, where it can then overlap with others.
class Executor : public std::enable_shared_from_this<Executor> {
 public:
  // A program, and run states for it that are not in use.
  struct Variant;

  // Throws as BoundGraph does. `costly` marks nodes to leave out of blocks from the start.
  Executor(Graph graph, std::string_view device_type, KernelCache& cache,
           std::vector<bool> costly = {});
  ~Executor();

  const BoundGraph& bound() const { return bound_; }
  // The executor must be held by a shared_ptr.
  void Start(RunRequest request, Lender lender);

  // For runs. `costly` are the nodes that it found to be so, and `run` may be null.
  void OnRunEnded(const std::shared_ptr<Variant>& variant, std::unique_ptr<Run> run,
                  std::span<const int> costly, BlockingPool& pool);

 private:
  void Regroup();

  const BoundGraph bound_;
  std::mutex mutex_;
  std::vector<bool> costly_;
  bool regrouping_ = false;
  std::shared_ptr<Variant> in_blocks_;
  std::shared_ptr<Variant> by_nodes_;  // For observed runs. Made when first needed.
};

}  // namespace headrace
