#pragma once

namespace headrace {

class OpTable;

void DefineControlOps(OpTable& ops);

}  // namespace headrace
