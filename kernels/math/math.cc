#include "kernels/math/math.h"

namespace headrace {

void DefineMathOps(OpTable& /*ops*/) {}

}  // namespace headrace
