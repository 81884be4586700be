#pragma once

namespace headrace {

class OpTable;

void DefineSummaryOps(OpTable& ops);

// The part of the family that writes event files.
void DefineSummaryWriterOps(OpTable& ops);

}  // namespace headrace
