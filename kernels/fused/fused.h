// _HeadraceElementwise: several element-wise float ops as one, which only the optimizer makes.
//
// Each part is an entry of the attr `ops`. Its two entries of `operands` count first the node's
// inputs and then the earlier parts; a part with one input has it twice. The last part gives the
// output, exactly as the separate ops would have. `names` and `origins` say whose errors they are.
#pragma once

namespace headrace {

class OpTable;

void DefineFusedOps(OpTable& ops);

}  // namespace headrace
