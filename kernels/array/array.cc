#include "kernels/array/array.h"

#include "kernels/array/op_groups.h"

namespace headrace {

void DefineArrayOps(OpTable& ops) {
  DefineBinningOps(ops);
  DefineBlockRearrangementOps(ops);
  DefineConcatOps(ops);
  DefineDataFormatOps(ops);
  DefineDenseSegmentOps(ops);
  DefineDiagonalOps(ops);
  DefineFakeQuantOps(ops);
  DefineFillOps(ops);
  DefineGatherOps(ops);
  DefinePadOps(ops);
  DefinePositionOps(ops);
  DefineQuantizeAndDequantizeOps(ops);
  DefineReverseOps(ops);
  DefineShapeOps(ops);
  DefineSliceAndSplitOps(ops);
  DefineStitchOps(ops);
  DefineStridedSliceOps(ops);
  DefineTopKOps(ops);
  DefineTransposeOps(ops);
  DefineUniqueOps(ops);
}

}  // namespace headrace
