// Where random ops get their generators. Most come in three spellings that differ in this alone:
// stateful ones keep a stream, the first stateless ones take a seed, and the later ones take a key
// and a counter.
#pragma once

#include <cstdint>

#include "kernels/core/kernel.h"
#include "kernels/random/philox.h"

namespace headrace {

// How far apart, in blocks, the streams of successive outputs lie when each may need any number of
// samples. A stateful op also advances by this much for each output.
inline constexpr uint64_t kBlocksPerOutput = 256;

// The ids by which ops name generators. Only Philox runs on a CPU.
inline constexpr int32_t kPhiloxAlgorithm = 1;
void RequirePhilox(int64_t algorithm);

// Scrambles a pair of int32 or int64 seeds, so that similar pairs give unrelated streams.
Philox PhiloxFromSeed(const Tensor& seed);

// Reads the key, the counter and the algorithm, which are the inputs from `first` on.
Philox PhiloxFromKey(const Call& c, int first);

// Returns the generator in the variable of input 0, whose algorithm is input 1, and moves the
// stored one past `outputs` outputs.
Philox ReadAndSkip(Call& c, uint64_t outputs);

// The shape that a vector of sizes describes.
Shape RequestedShape(const Tensor& sizes);

// Computes a call's result from a generator.
using FillFunction = void (*)(Call& c, const Philox& generator);

// The three spellings of one op. A seed or a key is input 1, and the stream advances by the size of
// output 0.
template <FillFunction Fill>
void FromStream(Call& c, SharedPhilox& stream) {
  Fill(c, stream.ReserveBlocks(c.output(0).num_elements() * kBlocksPerOutput));
}

template <FillFunction Fill>
void FromSeed(Call& c) {
  Fill(c, PhiloxFromSeed(c.input(1)));
}

template <FillFunction Fill>
void FromKey(Call& c) {
  Fill(c, PhiloxFromKey(c, 1));
}

// The kernel of an op with the attrs `seed` and `seed2`.
template <void (*Body)(Call&, SharedPhilox&)>
class SeededKernel final : public Kernel {
 public:
  explicit SeededKernel(const NodeInfo& node) : stream_(node) {}
  void Compute(Call& c) override { Body(c, stream_); }

 private:
  SharedPhilox stream_;
};

}  // namespace headrace
