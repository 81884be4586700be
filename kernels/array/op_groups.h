// The groups of ops in this family, one for each file that defines some.
#pragma once

namespace headrace {

class OpTable;

void DefineBinningOps(OpTable& ops);
void DefineBlockRearrangementOps(OpTable& ops);
void DefineConcatOps(OpTable& ops);
void DefineDataFormatOps(OpTable& ops);
void DefineDenseSegmentOps(OpTable& ops);
void DefineDiagonalOps(OpTable& ops);
void DefineFakeQuantOps(OpTable& ops);
void DefineFillOps(OpTable& ops);
void DefineGatherOps(OpTable& ops);
void DefinePadOps(OpTable& ops);
void DefinePositionOps(OpTable& ops);
void DefineQuantizeAndDequantizeOps(OpTable& ops);
void DefineReverseOps(OpTable& ops);
void DefineShapeOps(OpTable& ops);
void DefineSliceAndSplitOps(OpTable& ops);
void DefineStitchOps(OpTable& ops);
void DefineStridedSliceOps(OpTable& ops);
void DefineTopKOps(OpTable& ops);
void DefineTransposeOps(OpTable& ops);
void DefineUniqueOps(OpTable& ops);

}  // namespace headrace
