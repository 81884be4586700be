// The parts of DefineListOps, one for each file of ops.
#pragma once

namespace headrace {

class OpTable;

void DefineStackOps(OpTable& ops);
void DefineTensorArrayOps(OpTable& ops);
void DefineTensorListBulkOps(OpTable& ops);
void DefineTensorListOps(OpTable& ops);
void DefineVariantArithmetic(OpTable& ops);

}  // namespace headrace
