#include "kernels/sparse/sparse.h"

namespace headrace {

void DefineSparseOps(OpTable& ops) {
  DefineCountingOps(ops);
  DefineEditDistanceOps(ops);
  DefineRaggedOps(ops);
  DefineRaggedVariantOps(ops);
  DefineSetOps(ops);
  DefineSparseCrossOps(ops);
  DefineSparseDenseOps(ops);
  DefineSparseMergeOps(ops);
  DefineSparseRearrangeOps(ops);
  DefineSparseReduceOps(ops);
  DefineSparseSegmentOps(ops);
  DefineSparseSerializeOps(ops);
}

}  // namespace headrace
