#pragma once

namespace headrace {

class OpTable;

void DefineIoOps(OpTable& ops);

}  // namespace headrace
