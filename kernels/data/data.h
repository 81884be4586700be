#pragma once

namespace headrace {

class OpTable;

void DefineDataOps(OpTable& ops);

}  // namespace headrace
