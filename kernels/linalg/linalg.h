#pragma once

namespace headrace {

class OpTable;

void DefineLinalgOps(OpTable& ops);

}  // namespace headrace
