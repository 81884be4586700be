// Uniform, normal and truncated normal tensors, in their stateful and stateless spellings.
#include <string>

#include "kernels/core/op_table.h"
#include "kernels/random/families.h"
#include "kernels/random/fill.h"
#include "kernels/random/seeding.h"

namespace headrace {
namespace {

using Words = Types<Indices, uint32_t, uint64_t>;

void AllocateRequested(Call& c) { c.Allocate(0, RequestedShape(c.input(0))); }

OpBuilder DefineFill(OpTable& ops, std::string_view signature) {
  return ops.Define(signature).Shape({"shape_input", AllocateRequested}).Heavy();
}

template <FillFunction Fill>
void DefineFloatFills(OpTable& ops, std::string_view stateful, std::string_view stateless) {
  DefineFill(ops, absl::StrCat(stateful,
                               "(shape: T) -> (output: dtype); seed: int = 0; seed2: int = 0;"
                               "dtype: {floats}; T: {index}"))
      .Stateful()
      .template CpuClass<SeededKernel<FromStream<Fill>>>();
  DefineFill(ops,
             absl::StrCat(stateless,
                          "(shape: T, seed: Tseed) -> (output: dtype);"
                          "dtype: {floats} = float; T: {index} = int32; Tseed: {index} = int64"))
      .Cpu(FromSeed<Fill>);
  DefineFill(ops, absl::StrCat(stateless,
                               "V2(shape: Tshape, key: uint64, counter: uint64, alg: int32) -> "
                               "(output: dtype); dtype: {floats} = float; Tshape: {index} = int32"))
      .Cpu(FromKey<Fill>);
}

void DefineIntegerFills(OpTable& ops) {
  DefineFill(ops,
             "RandomUniformInt(shape: T, minval: Tout, maxval: Tout) -> (output: Tout);"
             "seed: int = 0; seed2: int = 0; Tout: {index}; T: {index}")
      .Stateful()
      .CpuClass<SeededKernel<FromStream<FillIntegers>>>();
  DefineFill(ops,
             "StatelessRandomUniformInt(shape: T, seed: Tseed, minval: dtype, maxval: dtype) -> "
             "(output: dtype); dtype: {index}; T: {index}; Tseed: {index} = int64")
      .Cpu(FromSeed<FillIntegers>);
  DefineFill(ops,
             "StatelessRandomUniformIntV2(shape: Tshape, key: uint64, counter: uint64, alg: int32, "
             "minval: dtype, maxval: dtype) -> (output: dtype); dtype: {index, uint32, uint64};"
             "Tshape: {index} = int32")
      .CpuFor<Indices>(FromKey<FillIntegers>, "dtype");
  DefineFill(ops,
             "StatelessRandomUniformFullInt(shape: T, seed: Tseed) -> (output: dtype);"
             "dtype: {index, uint32, uint64} = uint64; T: {index} = int32;"
             "Tseed: {index, uint32, uint64} = int64")
      .Cpu(FromSeed<FillBits>);
  DefineFill(ops,
             "StatelessRandomUniformFullIntV2(shape: Tshape, key: uint64, counter: uint64, "
             "alg: int32) -> (output: dtype); dtype: {index, uint32, uint64} = uint64;"
             "Tshape: {index} = int32")
      .Cpu(FromKey<FillBits>);
  DefineFill(ops,
             "NonDeterministicInts(shape: shape_dtype) -> (output: dtype); dtype: type = int64;"
             "shape_dtype: type = int64")
      .Stateful()
      .CpuFor<Words>([](Call& c) { FillBits(c, Philox(FreshSeed(), FreshSeed())); }, "dtype");
}

}  // namespace

void DefineUniformAndNormalOps(OpTable& ops) {
  DefineFloatFills<FillUniform>(ops, "RandomUniform", "StatelessRandomUniform");
  DefineFloatFills<FillNormal>(ops, "RandomStandardNormal", "StatelessRandomNormal");
  DefineFloatFills<FillTruncatedNormal>(ops, "TruncatedNormal", "StatelessTruncatedNormal");
  DefineIntegerFills(ops);
}

}  // namespace headrace
