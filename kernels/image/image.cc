#include "kernels/image/image.h"

namespace headrace {

void DefineImageOps(OpTable& /*ops*/) {}

}  // namespace headrace
