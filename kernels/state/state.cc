#include "kernels/state/state.h"

#include "kernels/state/op_groups.h"

namespace headrace {

void DefineStateOps(OpTable& ops) {
  DefineOptimizerOps(ops);
  DefineRefVariableOps(ops);
  DefineResourceVariableOps(ops);
  DefineScatterOps(ops);
  DefineVariableUpdateOps(ops);
}

}  // namespace headrace
