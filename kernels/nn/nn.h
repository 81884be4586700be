#pragma once

namespace headrace {

class OpTable;

void DefineNnOps(OpTable& ops);

namespace nn {

void DefineBatchNormOps(OpTable& ops);
void DefineConvolutionOps(OpTable& ops);
void DefineCtcOps(OpTable& ops);
void DefineDilationOps(OpTable& ops);
void DefineEinsum(OpTable& ops);
void DefineFractionalPoolOps(OpTable& ops);
void DefineGlobalNormalizationOps(OpTable& ops);
void DefineLrnOps(OpTable& ops);
void DefineMatMulOps(OpTable& ops);
void DefinePoolOps(OpTable& ops);

}  // namespace nn
}  // namespace headrace
