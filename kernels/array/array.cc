#include "kernels/array/array.h"

namespace headrace {

void DefineArrayOps(OpTable& /*ops*/) {}

}  // namespace headrace
