#pragma once

namespace headrace {

class OpTable;

void DefineSparseOps(OpTable& ops);

}  // namespace headrace
