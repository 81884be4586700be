#include "kernels/control/control.h"

namespace headrace {

void DefineControlOps(OpTable& /*ops*/) {}

}  // namespace headrace
