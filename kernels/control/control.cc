#include "kernels/control/control.h"

namespace headrace {

void DefineControlOps(OpTable& ops) {
  DefineSources(ops);
  DefineForwarding(ops);
  DefineDataflow(ops);
  DefineCalls(ops);
  DefineDiagnostics(ops);
}

}  // namespace headrace
