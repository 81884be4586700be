#include "kernels/sparse/sparse.h"

namespace headrace {

void DefineSparseOps(OpTable& /*ops*/) {}

}  // namespace headrace
