#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "server/exec/program.h"
#include "server/exec/rendezvous.h"

namespace headrace {

// The state of one run of a program: which values have arrived where, in which iteration of which
// frame, and which nodes are ready. It executes nothing, and only one thread may use it at a time.
// After a run that ends clean(), it can begin another without allocating.
class Dataflow {
 public:
  struct Frame;

  struct Iteration {
    Frame* frame = nullptr;
    int64_t number = 0;
    int32_t outstanding = 0;  // Nodes that are ready or running, and child frames.
    size_t num_fired = 0;
    std::vector<Counter> counters;
    std::vector<Tensor> slots;
    std::vector<Frame*> children;
  };

  // A value that waits for an iteration, and the node that made it. Not valid() if dead.
  struct Parked {
    const Instruction* source;
    Tensor value;
  };

  // One execution of one loop. Its iterations retire in order.
  struct Frame {
    int32_t index = 0;
    const FrameLayout* layout = nullptr;
    Iteration* parent = nullptr;
    int32_t pending_enters = 0;
    int64_t next_number = 0;
    std::deque<Iteration*> live;
    std::vector<Parked> invariants;  // From constant Enters.
    std::vector<Parked> deferred;    // For the next iteration, while the window is full.
    std::vector<bool> exited;
  };

  struct Ready {
    const Instruction* instruction;
    Iteration* iteration;

    Tensor* inputs() const { return iteration->slots.data() + instruction->first_slot; }
    Counter counter() const { return iteration->counters[instruction->counter]; }
  };

  explicit Dataflow(const Program& program);

  void Begin();
  // Takes the node that has been ready for longest.
  bool Pop(Ready& ready) {
    if (next_ == current_.size()) {
      if (queued_.empty()) return false;
      current_.swap(queued_);
      queued_.clear();
      next_ = 0;
    }
    ready = current_[next_++];
    return true;
  }
  // Passes on a popped node's outputs, or its deadness if `outputs` is null, and empties its inputs
  // and outputs. An output that is not valid() is dead.
  void Complete(Ready ready, Tensor* outputs);

  // Whether every node outside the loops has run, and every loop has ended.
  bool clean() const {
    return root_->outstanding == 0 && root_->num_fired == root_->counters.size();
  }
  static TransferKey KeyOf(Ready ready);

 private:
  struct Pool {
    std::vector<Frame*> frames;
    std::vector<Iteration*> iterations;
  };

  void Deliver(const Instruction& source, Tensor* outputs, Iteration& to);
  void DeliverOne(const Instruction& source, Tensor value, Iteration& to);
  void Enqueue(int32_t instruction, Iteration& iteration) {
    ++iteration.outstanding;
    ++iteration.num_fired;
    queued_.push_back({&program_.instructions[instruction], &iteration});
  }
  void Enter(const Instruction& in, Tensor value, Iteration& from);
  void Advance(const Instruction& in, Tensor value, Iteration& from);
  Frame& OpenFrame(int32_t index, Iteration* parent);
  Iteration& OpenIteration(Frame& frame);
  void Release(Iteration& iteration);
  void Retire(Frame& frame);

  const Program& program_;
  std::vector<std::unique_ptr<Frame>> all_frames_;
  std::vector<std::unique_ptr<Iteration>> all_iterations_;
  std::vector<Pool> pools_;  // What is free, for each of the program's frames.
  Iteration* root_;
  std::vector<Ready> current_;
  std::vector<Ready> queued_;
  size_t next_ = 0;
};

}  // namespace headrace
