#include "kernels/summary/summary.h"

namespace headrace {

void DefineSummaryOps(OpTable& /*ops*/) {}

}  // namespace headrace
