#include "kernels/random/random.h"

namespace headrace {

void DefineRandomOps(OpTable& /*ops*/) {}

}  // namespace headrace
