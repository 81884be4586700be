#pragma once

namespace headrace {

class OpTable;

void DefineListOps(OpTable& ops);

}  // namespace headrace
