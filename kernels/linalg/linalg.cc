#include "kernels/linalg/linalg.h"

namespace headrace {

void DefineLinalgOps(OpTable& /*ops*/) {}

}  // namespace headrace
