// The parts of DefineStateOps, one for each file of ops.
#pragma once

namespace headrace {

class OpTable;

void DefineOptimizerOps(OpTable& ops);
void DefineRefVariableOps(OpTable& ops);
void DefineResourceVariableOps(OpTable& ops);
void DefineScatterOps(OpTable& ops);
void DefineVariableUpdateOps(OpTable& ops);

}  // namespace headrace
