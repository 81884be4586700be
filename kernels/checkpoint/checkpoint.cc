#include "kernels/checkpoint/checkpoint.h"

namespace headrace {

void DefineCheckpointOps(OpTable& /*ops*/) {}

}  // namespace headrace
