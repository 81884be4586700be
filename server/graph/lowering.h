// What calls and functional control flow turn into.
#pragma once

#include <string_view>
#include <vector>

#include "server/graph/importer.h"

namespace headrace {

// Whether nodes of this table op are replaced by Expand. So are nodes whose op is a function.
bool IsExpanded(std::string_view op_name);

// Adds the nodes that stand for `node`. The result's outputs come after the node's side effects,
// and its effects are what a control edge from the node waits for, besides the outputs.
Instance Expand(Importer& importer, const Site& site, const NodeInfo& node,
                const std::vector<Endpoint>& inputs, const std::vector<int>& controls);

}  // namespace headrace
