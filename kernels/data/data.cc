#include "kernels/data/data.h"

namespace headrace {

void DefineDataOps(OpTable& /*ops*/) {}

}  // namespace headrace
