#include "kernels/random/random.h"

#include "kernels/random/families.h"

namespace headrace {

void DefineRandomOps(OpTable& ops) {
  DefineBoundedNormalOps(ops);
  DefineCandidateSamplingOps(ops);
  DefineChoiceOps(ops);
  DefineGeneratorStateOps(ops);
  DefineParametricOps(ops);
  DefineSeedingOps(ops);
  DefineUniformAndNormalOps(ops);
}

}  // namespace headrace
