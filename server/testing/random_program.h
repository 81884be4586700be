#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "server/testing/test_graph.h"

namespace headrace {

// A random integer expression of arithmetic, conditionals, loops and calls, nested in each other.
// It can be evaluated directly, which gives the answer that its graph must give.
class RandomProgram {
 public:
  RandomProgram(std::mt19937& random, int num_variables, int depth);

  int64_t Evaluate(const std::vector<int64_t>& variables) const;
  // Each conditional and loop is written in dataflow or functional form, as it was drawn.
  Out Emit(TestGraph& graph, const Outs& variables, const Outs& pivot = {}) const;

 private:
  enum class Kind { kVariable, kConstant, kAdd, kSubtract, kMultiply, kCond, kLoop, kCall };

  Out EmitCond(TestGraph& graph, const Outs& variables, const Outs& pivot) const;
  Out EmitDataflowLoop(TestGraph& graph, const Outs& state, const Outs& variables) const;
  Out EmitFunctionalLoop(TestGraph& graph, const Outs& state, const Outs& variables) const;
  FuncRef AsFunction(TestGraph& graph, const Outs& like) const;

  Kind kind_;
  int64_t number_;  // A variable's index, a constant, or a loop's parallel_iterations.
  bool functional_;
  // Cond: the test (even is true) and both branches. Loop: the count (modulo 4), the initial value
  // and the body, which sees the iteration and the value as two more variables.
  std::vector<RandomProgram> parts_;
};

}  // namespace headrace
