#pragma once

namespace headrace {

class OpTable;

void DefineImageOps(OpTable& ops);

}  // namespace headrace
