#pragma once

namespace headrace {

class OpTable;

void DefineLookupOps(OpTable& ops);

}  // namespace headrace
