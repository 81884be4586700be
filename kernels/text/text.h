#pragma once

namespace headrace {

class OpTable;

void DefineTextOps(OpTable& ops);

}  // namespace headrace
