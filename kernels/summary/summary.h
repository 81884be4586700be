#pragma once

namespace headrace {

class OpTable;

void DefineSummaryOps(OpTable& ops);

}  // namespace headrace
