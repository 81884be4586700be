#include "kernels/linalg/solvers_impl.h"

namespace headrace {

template struct Solvers<std::complex<double>>;

}  // namespace headrace
