// What all optimizer ops share: their four spellings (dense or sparse, on refs or on resources),
// locking, validation, threads and narrow dtypes. An optimizer brings only its rule for one
// element.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

#include "kernels/core/op_table.h"

namespace headrace {

inline constexpr int kMaxOptimizerVariables = 4;

// The settings of one call.
struct Hyperparameters {
  std::array<Complex128, 6> scalars;  // The scalar inputs in order, whatever their dtype.
  bool flag = false;                  // The bool attr other than use_locking, if there is one.
  bool sparse = false;
};

// Updates `size` elements of each variable. It may assume that no two arrays partly overlap.
using OptimizerLoop = void (*)(const Hyperparameters& settings, void* const* variables,
                               const void* gradient, int64_t size);

struct OptimizerLoops {
  OptimizerLoop for_float;  // Serves the 16-bit floats too.
  OptimizerLoop for_double;
  OptimizerLoop for_complex;  // Of complex128, which serves complex64 too. May be null.
  void (*validate)(const Hyperparameters& settings);  // Throws. May be null.
};

std::unique_ptr<Kernel> MakeOptimizerKernel(const NodeInfo& node, const OptimizerLoops& loops);

struct OptimizerSpec {
  enum Trait { kSparse = 1, kComplex = 2, kResourceOnly = 4 };

  std::string_view name;       // Without the prefixes "Resource", "Sparse" and "Apply".
  std::string_view variables;  // Names, separated by spaces.
  std::string_view inputs;     // Likewise: scalars, and the gradient as `grad` or `delta`.
  int traits = 0;
  std::string_view flag;  // An attr's definition, or empty.
};

void DefineOptimizer(OpTable& ops, const OptimizerSpec& spec, KernelFactory factory);

}  // namespace headrace
