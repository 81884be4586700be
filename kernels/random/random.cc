#include "kernels/random/random.h"

#include "kernels/random/families.h"

namespace headrace {

void DefineRandomOps(OpTable& ops) {
  DefineSeedingOps(ops);
  DefineUniformAndNormalOps(ops);
}

}  // namespace headrace
