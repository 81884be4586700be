// The parts of DefineQueueOps, one for each file of ops.
#pragma once

namespace headrace {

class OpTable;

void DefineAccumulatorOps(OpTable& ops);
void DefineBoundedQueueOps(OpTable& ops);
void DefineMutexOps(OpTable& ops);
void DefineStagingOps(OpTable& ops);

}  // namespace headrace
