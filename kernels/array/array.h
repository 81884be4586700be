#pragma once

namespace headrace {

class OpTable;

void DefineArrayOps(OpTable& ops);

}  // namespace headrace
