#pragma once

namespace headrace {

class OpTable;

void DefineRandomOps(OpTable& ops);

}  // namespace headrace
