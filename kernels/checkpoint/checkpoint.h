#pragma once

namespace headrace {

class OpTable;

void DefineCheckpointOps(OpTable& ops);

}  // namespace headrace
