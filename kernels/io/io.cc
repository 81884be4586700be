#include "kernels/io/io.h"

namespace headrace {

void DefineIoOps(OpTable& ops) { DefineFileOps(ops); }

}  // namespace headrace
