#include "kernels/text/text.h"

namespace headrace {

void DefineTextOps(OpTable& ops) {
  DefineJoinOps(ops);
  DefineRegexOps(ops);
}

}  // namespace headrace
