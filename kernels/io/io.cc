#include "kernels/io/io.h"

namespace headrace {

void DefineIoOps(OpTable& ops) {
  DefineFileOps(ops);
  DefineReaderOps(ops);
}

}  // namespace headrace
