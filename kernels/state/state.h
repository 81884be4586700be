#pragma once

namespace headrace {

class OpTable;

void DefineStateOps(OpTable& ops);

}  // namespace headrace
