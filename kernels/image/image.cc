#include "kernels/image/image.h"

#include "kernels/image/families.h"

namespace headrace {

void DefineImageOps(OpTable& ops) {
  DefineCodecOps(ops);
  DefineColorOps(ops);
  DefineCropAndResizeOps(ops);
  DefineDrawingOps(ops);
  DefineProjectiveOps(ops);
  DefineRandomCropOps(ops);
  DefineResizeOps(ops);
  DefineScaleAndTranslateOps(ops);
  DefineSuppressionOps(ops);
}

}  // namespace headrace
