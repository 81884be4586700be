// Passes that make a pruned graph cheaper without changing its results.
#pragma once

#include "kernels/core/context.h"
#include "server/graph/graph.h"

namespace headrace {

struct OptimizerOptions {
  bool fold_constants = true;
  bool fuse = true;
};

// `host` is where constant expressions are evaluated: it needs a CPU device and a token.
void Optimize(Graph& graph, const OpTable& ops, const Context& host, OptimizerOptions options);

// Makes consumers read past Identity and its like.
void BypassIdentities(Graph& graph);
// Makes a NoOp of each pure node that is only waited for. Gradients are full of them, such as that
// of a model's input. Whatever such a node would have failed on goes unnoticed, as in TensorFlow.
void SkipUnusedValues(Graph& graph, const OpTable& ops);
// Replaces pure nodes whose inputs are all constant. One that fails is left to fail at run time.
void FoldConstants(Graph& graph, const OpTable& ops, const Context& host);

}  // namespace headrace
