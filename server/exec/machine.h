#pragma once

#include <cstdint>
#include <vector>

#include "kernels/core/context.h"
#include "server/exec/listing.h"

namespace headrace {

// Runs a listing a slice at a time, so that a long block neither keeps a thread nor outlasts its
// step's cancellation. One thread may use it at a time. After it has ended without an exception, it
// can begin again without allocating.
class Machine {
 public:
  enum class Stop {
    kEnded,
    kSliceOver,
    kCostlyNode,  // The current node has large inputs, and has not run.
  };

  explicit Machine(const Listing& listing);

  // Takes the listing's arguments.
  void Begin(Tensor* arguments);
  // With `run_costly`, it does not stop at the current node. Throws what a node throws.
  Stop Resume(const Context& context, bool run_costly);
  // Gives up the listing's results, after kEnded.
  void End(Tensor* results);

  // The node at which it has stopped or failed, or -1.
  int current_node() const {
    return step_ == listing_.steps.data() + listing_.steps.size() ? -1 : step_->node;
  }

 private:
  const Listing& listing_;
  const Listing::Step* step_ = nullptr;
  std::vector<Tensor> registers_;
  std::vector<Tensor> scratch_;
  std::vector<uint8_t> flags_;
};

}  // namespace headrace
