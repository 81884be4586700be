// Philox in bulk, with a block in each SIMD lane.
#pragma once

#include <cstdint>

#include "kernels/random/philox.h"

namespace headrace {

// Writes the next `blocks` blocks as 4 * `blocks` samples, and advances the generator.
void GenerateSamples(Philox& generator, int64_t blocks, uint32_t* samples);

// Applies ToUnitFloat to `count` samples.
void ToUnitFloats(const uint32_t* samples, int64_t count, float* out);

}  // namespace headrace
