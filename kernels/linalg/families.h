// The files of this package that define ops.
#pragma once

namespace headrace {

class OpTable;

void DefineDecompositionOps(OpTable& ops);
void DefineFourierOps(OpTable& ops);
void DefineLeastSquares(OpTable& ops);
void DefineMatrixOps(OpTable& ops);

}  // namespace headrace
