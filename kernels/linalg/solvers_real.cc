#include "kernels/linalg/solvers_impl.h"

namespace headrace {

template struct Solvers<double>;

}  // namespace headrace
