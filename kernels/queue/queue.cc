#include "kernels/queue/queue.h"

namespace headrace {

void DefineQueueOps(OpTable& /*ops*/) {}

}  // namespace headrace
