#include "kernels/state/state.h"

#include "kernels/state/op_groups.h"

namespace headrace {

void DefineStateOps(OpTable& ops) {
  DefineRefVariableOps(ops);
  DefineResourceVariableOps(ops);
  DefineVariableUpdateOps(ops);
}

}  // namespace headrace
