#include "kernels/math/math.h"

#include "kernels/math/families.h"

namespace headrace {

void DefineMathOps(OpTable& ops) {
  DefineActivations(ops);
  DefineArgExtrema(ops);
  DefineArithmetic(ops);
  DefineBitwiseOps(ops);
  DefineCast(ops);
  DefineComparisons(ops);
  DefineComplexParts(ops);
  DefineDivisions(ops);
  DefineElementaryFunctions(ops);
  DefineFloatChecks(ops);
  DefineIntegralFunctions(ops);
  DefineReductions(ops);
  DefineScans(ops);
  DefineSelections(ops);
  DefineSequences(ops);
  DefineSoftmaxes(ops);
  DefineSpecialFunctions(ops);
  DefineSums(ops);
}

}  // namespace headrace
