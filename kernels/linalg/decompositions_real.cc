#include "kernels/linalg/decompositions_impl.h"

namespace headrace {

template struct Decompositions<double>;

}  // namespace headrace
