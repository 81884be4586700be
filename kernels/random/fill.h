// Fills output 0 of a call, which must be allocated, from a generator. The numbers depend on the
// generator and the dtype alone, never on how the work is divided among threads.
#pragma once

#include "kernels/core/call.h"
#include "kernels/random/philox.h"

namespace headrace {

// Floats: uniform in [0, 1), standard normal, and standard normal within (-2, 2).
void FillUniform(Call& c, const Philox& generator);
void FillNormal(Call& c, const Philox& generator);
void FillTruncatedNormal(Call& c, const Philox& generator);

// Integers of 32 or 64 bits: over the dtype's whole range, and in the half-open range that the
// call's last two inputs give.
void FillBits(Call& c, const Philox& generator);
void FillIntegers(Call& c, const Philox& generator);

}  // namespace headrace
