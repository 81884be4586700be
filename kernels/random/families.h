// The files of this package that define ops.
#pragma once

namespace headrace {

class OpTable;

void DefineSeedingOps(OpTable& ops);
void DefineUniformAndNormalOps(OpTable& ops);

}  // namespace headrace
