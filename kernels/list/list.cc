#include "kernels/list/list.h"

#include "kernels/list/op_groups.h"
#include "kernels/list/optional.h"

namespace headrace {

void DefineListOps(OpTable& ops) {
  DefineOptionals(ops);
  DefineStackOps(ops);
  DefineTensorArrayOps(ops);
  DefineTensorListBulkOps(ops);
  DefineTensorListOps(ops);
  DefineVariantArithmetic(ops);
}

}  // namespace headrace
