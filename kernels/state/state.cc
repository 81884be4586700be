#include "kernels/state/state.h"

namespace headrace {

void DefineStateOps(OpTable& /*ops*/) {}

}  // namespace headrace
