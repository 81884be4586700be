// A block as a list of instructions over registers. A register holds a tensor from the step that
// makes it until its last use, and is otherwise not valid(), which is also how a dead value looks.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "server/exec/blocks.h"
#include "server/exec/scalar_ops.h"

namespace headrace {

// A value that crosses a block's border: an output of a node, or the signal of its control edges.
struct Crossing {
  static constexpr int kControl = -1;

  int node;
  int output;

  auto operator<=>(const Crossing&) const = default;
};

struct Listing {
  enum class Code : uint8_t {
    kKernel,
    kConst,
    kForward,
    kNoOp,
    kSwitch,
    kMerge,
    kExit,    // Keeps the first live value.
    kRepeat,  // Moves the loop variables into place, and jumps back if any is live.
  };

  struct Operand {
    static constexpr int32_t kUnused = -1;

    int32_t index;  // An input's or output's register, or a guard's flag.
    bool last_use = false;
    bool reads_ref = false;
  };

  // Its operands are its inputs, then its guards, then its outputs. A step is dead if an input or a
  // guard is, and a dead step only empties the registers that it was the last to use.
  struct Step {
    static constexpr int32_t kNoFlag = 0;  // Written and never read.

    Code code;
    bool by_input_size = false;  // See Cost.
    bool may_be_dead = false;
    int32_t node = -1;
    int32_t flag = kNoFlag;  // Set to whether the step was live, for those that it guards.
    int32_t first_operand = 0;
    int32_t num_inputs = 0;
    int32_t num_guards = 0;
    int32_t num_outputs = 0;
    // Const: its place in `constants`. Kernel with `on_scalars`: that of a scalar of its output's
    // dtype. Repeat: the step to go back to.
    int32_t operand = 0;
    const BoundKernel* kernel = nullptr;
    ScalarFunction on_scalars = nullptr;  // Stands in for the kernel if all inputs are scalars.
  };

  // `results` are the crossings that others need. A control crossing yields some valid tensor if
  // its node was live, and takes one likewise.
  Listing(const BoundGraph& bound, const std::vector<bool>& may_be_dead, const Block& block,
          const std::vector<Crossing>& results);

  std::vector<Step> steps;
  std::vector<Operand> operands;
  std::vector<Tensor> constants;
  std::vector<Crossing> arguments;  // They arrive in the first registers.
  std::vector<int> waits_for;       // Further nodes, never dead, that must have run.
  std::vector<int32_t> results;     // Registers.
  // Registers that always hold a constant, and its place in `constants`.
  std::vector<std::pair<int32_t, int32_t>> pinned;
  int32_t num_registers = 0;
  int32_t num_flags = 1;
  int32_t max_operands = 0;
};

// For each node, whether it can ever be dead. It errs towards yes.
std::vector<bool> FindMayBeDead(const BoundGraph& bound);

}  // namespace headrace
