#pragma once

namespace headrace {

class OpTable;

void DefineMathOps(OpTable& ops);

}  // namespace headrace
