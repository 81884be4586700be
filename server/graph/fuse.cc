#include "server/graph/fuse.h"

namespace headrace {

void Fuse(Graph& /*graph*/, const OpTable& /*ops*/) {}

}  // namespace headrace
