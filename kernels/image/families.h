// The files of this package that define ops.
#pragma once

namespace headrace {

class OpTable;

void DefineCodecOps(OpTable& ops);
void DefineColorOps(OpTable& ops);
void DefineCropAndResizeOps(OpTable& ops);
void DefineDrawingOps(OpTable& ops);
void DefineProjectiveOps(OpTable& ops);
void DefineRandomCropOps(OpTable& ops);
void DefineResizeOps(OpTable& ops);
void DefineScaleAndTranslateOps(OpTable& ops);
void DefineSuppressionOps(OpTable& ops);

}  // namespace headrace
