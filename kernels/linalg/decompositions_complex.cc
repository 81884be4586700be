#include "kernels/linalg/decompositions_impl.h"

namespace headrace {

template struct Decompositions<std::complex<double>>;

}  // namespace headrace
