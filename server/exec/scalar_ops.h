// The arithmetic of loop counters and predicates, on bare values. A kernel's checks and tensors
// cost several times as much as this (`./dev bench loop`). The results are exactly the kernels'.
#pragma once

#include <cstdint>

#include "kernels/core/node_info.h"

namespace headrace {

// An op with one input gets it twice. The result is in the first bytes of what is returned.
using ScalarFunction = uint64_t (*)(const void* x, const void* y);

// What the node does to scalars on the host, or null if that is left to its kernel.
ScalarFunction FindScalarFunction(const NodeInfo& node);

}  // namespace headrace
