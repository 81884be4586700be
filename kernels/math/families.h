// The parts of DefineMathOps, one for each file of ops.
#pragma once

namespace headrace {

class OpTable;

void DefineActivations(OpTable& ops);
void DefineArgExtrema(OpTable& ops);
void DefineArithmetic(OpTable& ops);
void DefineBitwiseOps(OpTable& ops);
void DefineCast(OpTable& ops);
void DefineComparisons(OpTable& ops);
void DefineComplexParts(OpTable& ops);
void DefineDivisions(OpTable& ops);
void DefineElementaryFunctions(OpTable& ops);
void DefineFloatChecks(OpTable& ops);
void DefineIntegralFunctions(OpTable& ops);
void DefineReductions(OpTable& ops);
void DefineScans(OpTable& ops);
void DefineSelections(OpTable& ops);
void DefineSequences(OpTable& ops);
void DefineSoftmaxes(OpTable& ops);
void DefineSpecialFunctions(OpTable& ops);
void DefineSums(OpTable& ops);

}  // namespace headrace
