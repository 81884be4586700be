// Random floats, in the three spellings of kernels/random/seeding.h.
#include "kernels/gpu/ops/table.h"
#include "kernels/random/seeding.h"

namespace headrace::gpu {
namespace {

using Distribution = Random::Distribution;

void Fill(Call& c, Distribution distribution, const Philox& generator) {
  const int64_t count = c.output(0).num_elements();
  if (count == 0) return;
  GpuDevice::Of(c).Submit(Random{ArrayOf(c.output(0)), count, distribution, generator.key(),
                                 generator.counter_low(), generator.counter_high()});
}

class StreamKernel final : public Kernel {
 public:
  StreamKernel(const NodeInfo& node, Distribution distribution)
      : distribution_(distribution), stream_(node) {}
  void Compute(Call& c) override {
    Fill(c, distribution_, stream_.ReserveBlocks(c.output(0).num_elements() * kBlocksPerOutput));
  }

 private:
  const Distribution distribution_;
  SharedPhilox stream_;
};

void AddSpellings(GpuOps& ops, Distribution distribution, const char* stateful,
                  const std::string& stateless) {
  ops.AddClass<StreamKernel>(stateful, distribution).Host("shape");
  ops.Add(stateless, [=](Call& c) { Fill(c, distribution, PhiloxFromSeed(c.input(1))); })
      .Host("shape seed");
  ops.Add(stateless + "V2", [=](Call& c) { Fill(c, distribution, PhiloxFromKey(c, 1)); })
      .Host("shape key counter alg");
}

}  // namespace

void AddRandomOps(GpuOps& ops) {
  AddSpellings(ops, Distribution::kUniform, "RandomUniform", "StatelessRandomUniform");
  AddSpellings(ops, Distribution::kNormal, "RandomStandardNormal", "StatelessRandomNormal");
  AddSpellings(ops, Distribution::kTruncatedNormal, "TruncatedNormal", "StatelessTruncatedNormal");
}

}  // namespace headrace::gpu
