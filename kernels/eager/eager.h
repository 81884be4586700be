// Ops by which what an eager client has left on a task gets into graphs, and out of them.
#pragma once

#include <string_view>

namespace headrace {

class OpTable;

// A plan for an eager call reaches other tasks' KeptValues with these two.
inline constexpr std::string_view kLookUpOp = "_HeadraceLookUp";
inline constexpr std::string_view kKeepOp = "_HeadraceKeep";

// A FunctionRunner takes this for a function without arguments that is given by the attr
// `graph_def`, a serialized GraphDef with a _Retval.
inline constexpr std::string_view kGraphDefFunction = "_GraphDef";

void DefineEagerOps(OpTable& ops);

}  // namespace headrace
