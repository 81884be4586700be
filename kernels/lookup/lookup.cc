#include "kernels/lookup/lookup.h"

namespace headrace {

void DefineLookupOps(OpTable& /*ops*/) {}

}  // namespace headrace
