#include "kernels/nn/nn.h"

namespace headrace {

void DefineNnOps(OpTable& ops) {
  nn::DefineBatchNormOps(ops);
  nn::DefineConvolutionOps(ops);
  nn::DefineCtcOps(ops);
  nn::DefineDilationOps(ops);
  nn::DefineEinsum(ops);
  nn::DefineFractionalPoolOps(ops);
  nn::DefineGlobalNormalizationOps(ops);
  nn::DefineLrnOps(ops);
  nn::DefineMatMulOps(ops);
  nn::DefinePoolOps(ops);
}

}  // namespace headrace
