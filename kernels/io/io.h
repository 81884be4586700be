#pragma once

namespace headrace {

class OpTable;

void DefineIoOps(OpTable& ops);

// The parts of the family.
void DefineFileOps(OpTable& ops);
void DefineReaderOps(OpTable& ops);

}  // namespace headrace
