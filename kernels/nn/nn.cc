#include "kernels/nn/nn.h"

namespace headrace {

void DefineNnOps(OpTable& /*ops*/) {}

}  // namespace headrace
