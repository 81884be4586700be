// Ops on the state of a tf.random.Generator: an int64 variable that holds the two halves of a
// counter and then a key.
#include <algorithm>
#include <mutex>

#include "kernels/core/op_table.h"
#include "kernels/core/variable.h"
#include "kernels/random/families.h"
#include "kernels/random/fill.h"
#include "kernels/random/seeding.h"

namespace headrace {
namespace {

constexpr int64_t kStateSize = 3;

void ReadState(Call& c) {
  const Philox start = ReadAndSkip(c, c.Scalar<uint64_t>(2));
  std::ranges::copy(std::array{start.counter_low(), start.counter_high(), start.key()},
                    c.output<int64_t>(0).begin());
}

template <FillFunction Fill, typename DTypes>
void DefineFill(OpTable& ops, std::string_view name, std::string_view default_dtype,
                std::string_view bounds = "") {
  ops.Define(absl::StrCat(name, "(resource: resource, algorithm: int64, shape: shape_dtype", bounds,
                          ") -> (output: dtype); dtype: type = ", default_dtype,
                          "; shape_dtype: type = int64"))
      .Stateful()
      .Shape([](Call& c) { c.Allocate(0, RequestedShape(c.input(2))); })
      .Heavy()
      .template CpuFor<DTypes>([](Call& c) { Fill(c, ReadAndSkip(c, c.output(0).num_elements())); },
                               "dtype");
}

}  // namespace

Philox ReadAndSkip(Call& c, uint64_t outputs) {
  RequirePhilox(c.ScalarInt(1));
  const std::shared_ptr<Variable> variable = c.resource<Variable>(0);
  const std::lock_guard lock(variable->mutex);
  Tensor& value = variable->value;
  Require(value.dtype() == DType::kInt64 && value.rank() == 1 && value.dim(0) >= kStateSize,
          "The state of a generator must be an int64 vector of at least 3 elements");
  if (!value.exclusive()) value = value.DeepCopy();
  const std::span<int64_t> state = value.mutable_flat<int64_t>();
  const Philox start(state[2], state[0], state[1]);
  Philox next = start;
  next.Skip(outputs * kBlocksPerOutput);
  state[0] = static_cast<int64_t>(next.counter_low());
  state[1] = static_cast<int64_t>(next.counter_high());
  return start;
}

void DefineGeneratorStateOps(OpTable& ops) {
  ops.Define("RngReadAndSkip(resource: resource, alg: int32, delta: uint64) -> (value: int64)")
      .Stateful()
      .Shape([](Call& c) { c.Allocate(0, {kStateSize}); })
      .Trivial()
      .Cpu(ReadState);
  ops.Define("RngSkip(resource: resource, algorithm: int64, delta: int64) -> ()")
      .Stateful()
      .Trivial()
      .Cpu([](Call& c) { ReadAndSkip(c, c.ScalarInt(2)); });
  using AllFloats = Types<Floats, Float16s>;
  DefineFill<FillUniform, AllFloats>(ops, "StatefulUniform", "float");
  DefineFill<FillNormal, AllFloats>(ops, "StatefulStandardNormalV2", "float");
  DefineFill<FillTruncatedNormal, AllFloats>(ops, "StatefulTruncatedNormal", "float");
  DefineFill<FillBits, Types<Indices, uint32_t, uint64_t>>(ops, "StatefulUniformFullInt", "uint64");
  DefineFill<FillIntegers, Indices>(ops, "StatefulUniformInt", "int64",
                                    ", minval: dtype, maxval: dtype");
}

}  // namespace headrace
