#pragma once

#include <vector>

#include "server/graph/builder.h"

namespace headrace {

// Reverse-mode differentiation, for SymbolicGradient. Given the gradient of each of `ys`, adds the
// nodes that compute the gradient of each of `xs`, which are distinct nodes without inputs. A
// call's gradient is another SymbolicGradient. Throws NOT_FOUND at an op without a rule.
std::vector<Endpoint> AddGradients(GraphBuilder& builder, const Site& site,
                                   const std::vector<Endpoint>& xs, const std::vector<Endpoint>& ys,
                                   const std::vector<Endpoint>& dys);

}  // namespace headrace
