#pragma once

namespace headrace {

class OpTable;

void DefineQueueOps(OpTable& ops);

}  // namespace headrace
