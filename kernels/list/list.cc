#include "kernels/list/list.h"

#include "kernels/list/optional.h"

namespace headrace {

void DefineListOps(OpTable& ops) { DefineOptionals(ops); }

}  // namespace headrace
