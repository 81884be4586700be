#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "server/exec/machine.h"

namespace headrace {

// A function that is a single block without branches, run on the caller's thread with no executor.
// Datasets call such functions for every element (`./dev bench input_pipeline`). Thread-safe.
class StraightFunction {
 public:
  // Null if the graph is not that simple.
  static std::unique_ptr<StraightFunction> Create(const BoundGraph& bound);
  ~StraightFunction() { delete spare_.load(); }

  // Once a node has had large inputs, the executor does better, since it overlaps such nodes.
  bool is_cheap() const { return !met_costly_.load(std::memory_order_relaxed); }

  std::vector<Tensor> Run(const Context& context, std::vector<Tensor> args);

 private:
  // One of the function's arguments, or of the listing's results.
  struct Source {
    Tensor Take(Tensor& value) const { return last_use ? std::move(value) : Tensor(value); }

    bool is_arg;
    int index;
    bool last_use = true;
  };

  StraightFunction(const BoundGraph& bound, const Block& block,
                   const std::vector<Crossing>& returned);
  Source SourceOf(Crossing value) const;
  void RunToEnd(Machine& machine, const Context& context);

  const BoundGraph& bound_;
  const std::vector<Crossing> computed_;
  const Listing listing_;
  std::vector<Source> arguments_;
  std::vector<Source> results_;
  std::atomic<Machine*> spare_ = nullptr;
  std::atomic<bool> met_costly_ = false;
};

}  // namespace headrace
