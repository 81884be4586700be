#include "kernels/list/list.h"

namespace headrace {

void DefineListOps(OpTable& /*ops*/) {}

}  // namespace headrace
