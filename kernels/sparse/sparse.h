// Sparse tensors, sets and ragged tensors.
#pragma once

namespace headrace {

class OpTable;

void DefineSparseOps(OpTable& ops);

// Its parts, one for each file.
void DefineCountingOps(OpTable& ops);
void DefineEditDistanceOps(OpTable& ops);
void DefineRaggedOps(OpTable& ops);
void DefineRaggedVariantOps(OpTable& ops);
void DefineSetOps(OpTable& ops);
void DefineSparseCrossOps(OpTable& ops);
void DefineSparseDenseOps(OpTable& ops);
void DefineSparseMergeOps(OpTable& ops);
void DefineSparseRearrangeOps(OpTable& ops);
void DefineSparseReduceOps(OpTable& ops);
void DefineSparseSegmentOps(OpTable& ops);
void DefineSparseSerializeOps(OpTable& ops);

}  // namespace headrace
