#include "kernels/queue/queue.h"

#include "kernels/queue/op_groups.h"

namespace headrace {

void DefineQueueOps(OpTable& ops) {
  DefineAccumulatorOps(ops);
  DefineBoundedQueueOps(ops);
  DefineMutexOps(ops);
  DefineStagingOps(ops);
}

}  // namespace headrace
