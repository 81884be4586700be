#include "kernels/text/text.h"

namespace headrace {

void DefineTextOps(OpTable& ops) {
  DefineCsvOps(ops);
  DefineEncodingOps(ops);
  DefineExampleOps(ops);
  DefineFormatOps(ops);
  DefineHashOps(ops);
  DefineJoinOps(ops);
  DefineProtoOps(ops);
  DefineRegexOps(ops);
  DefineSplitOps(ops);
  DefineSubstringOps(ops);
  DefineUnicodeOps(ops);
}

}  // namespace headrace
