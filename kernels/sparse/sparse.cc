#include "kernels/sparse/sparse.h"

namespace headrace {

void DefineSparseOps(OpTable& ops) { DefineSparseDenseOps(ops); }

}  // namespace headrace
