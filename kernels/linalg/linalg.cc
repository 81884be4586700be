#include "kernels/linalg/linalg.h"

#include "kernels/linalg/families.h"

namespace headrace {

void DefineLinalgOps(OpTable& ops) {
  DefineDecompositionOps(ops);
  DefineFourierOps(ops);
  DefineLeastSquares(ops);
  DefineMatrixOps(ops);
}

}  // namespace headrace
