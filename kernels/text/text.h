// Strings, and the formats that are parsed out of them.
#pragma once

namespace headrace {

class OpTable;

void DefineTextOps(OpTable& ops);

// Its parts, one for each file.
void DefineCsvOps(OpTable& ops);
void DefineEncodingOps(OpTable& ops);
void DefineExampleOps(OpTable& ops);
void DefineFormatOps(OpTable& ops);
void DefineHashOps(OpTable& ops);
void DefineJoinOps(OpTable& ops);
void DefineProtoOps(OpTable& ops);
void DefineRegexOps(OpTable& ops);
void DefineSplitOps(OpTable& ops);
void DefineSubstringOps(OpTable& ops);
void DefineUnicodeOps(OpTable& ops);

}  // namespace headrace
