#pragma once

namespace headrace {

class OpTable;

void DefineNnOps(OpTable& ops);

}  // namespace headrace
