#include "kernels/random/seeding.h"

#include "kernels/core/op_table.h"
#include "kernels/random/families.h"

namespace headrace {
namespace {

constexpr int32_t kAutomaticAlgorithm = 3;

void AllocateKeyAndCounter(Call& c) {
  c.Allocate(0, {1});
  c.Allocate(1, {2});
  if (c.num_outputs() > 2) c.Allocate(2, {});
}

void GetKeyAndCounter(Call& c) {
  const Philox generator = PhiloxFromSeed(c.input(0));
  c.output<uint64_t>(0)[0] = generator.key();
  c.output<uint64_t>(1)[0] = generator.counter_low();
  c.output<uint64_t>(1)[1] = generator.counter_high();
  if (c.num_outputs() > 2) c.output<int32_t>(2)[0] = kPhiloxAlgorithm;
}

}  // namespace

void RequirePhilox(int64_t algorithm) {
  Require(algorithm == kPhiloxAlgorithm || algorithm == kAutomaticAlgorithm,
          "The random number algorithm ", algorithm, " is not supported: use Philox");
}

Philox PhiloxFromSeed(const Tensor& seed) {
  Require(seed.rank() == 1 && seed.dim(0) == 2, "The seed must have shape [2], not ", seed.shape());
  constexpr uint64_t kScramblingKey = 0x02461E293EC8F720;
  Philox::Block mixed;
  Dispatch<Indices>(seed.dtype(), [&]<typename T>() {
    mixed = Philox(kScramblingKey, seed.flat<T>()[0], seed.flat<T>()[1]).Next();
  });
  return {uint64_t{mixed[1]} << 32 | mixed[0], uint64_t{mixed[3]} << 32 | mixed[2]};
}

Philox PhiloxFromKey(const Call& c, int first) {
  RequirePhilox(c.ScalarInt(first + 2));
  const Tensor &key = c.input(first), &counter = c.input(first + 1);
  Require(key.rank() == 1 && key.dim(0) == 1, "The key must have shape [1], not ", key.shape());
  Require(counter.rank() == 1 && counter.dim(0) >= 2,
          "The counter must be a vector of at least 2 elements, but has shape ", counter.shape());
  return {key.flat<uint64_t>()[0], counter.flat<uint64_t>()[0], counter.flat<uint64_t>()[1]};
}

Shape RequestedShape(const Tensor& sizes) {
  sizes.RequireRank(1, "shape");
  Shape shape;
  Dispatch<Indices>(sizes.dtype(), [&]<typename T>() {
    for (const T size : sizes.flat<T>()) shape.Append(size);
  });
  return shape;
}

void DefineSeedingOps(OpTable& ops) {
  ops.Define(
         "StatelessRandomGetKeyCounter(seed: Tseed) -> (key: uint64, counter: uint64);"
         "Tseed: {index} = int64")
      .Shape(AllocateKeyAndCounter)
      .Trivial()
      .Cpu(GetKeyAndCounter);
  ops.Define(
         "StatelessRandomGetKeyCounterAlg(seed: Tseed) -> (key: uint64, counter: uint64, "
         "alg: int32); Tseed: {index} = int64")
      .Shape(AllocateKeyAndCounter)
      .Trivial()
      .Cpu(GetKeyAndCounter);
  ops.Define("StatelessRandomGetAlg() -> (alg: int32)")
      .Stateful()
      .Shape(kScalars)
      .Trivial()
      .Cpu([](Call& c) { c.output<int32_t>(0)[0] = kPhiloxAlgorithm; });
}

}  // namespace headrace
