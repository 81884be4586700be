#include "kernels/text/text.h"

namespace headrace {

void DefineTextOps(OpTable& /*ops*/) {}

}  // namespace headrace
