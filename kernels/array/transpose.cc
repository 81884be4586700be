#include "kernels/array/transpose.h"

#include "kernels/array/op_groups.h"
#include "kernels/array/strided_copy.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

// Throws unless `permutation` has each of 0 to n - 1 once.
IntList Invert(std::span<const int64_t> permutation) {
  const int64_t size = std::ssize(permutation);
  IntList inverse(size, -1);
  for (int64_t i = 0; i < size; ++i) {
    const int64_t value = permutation[i];
    Require(0 <= value && value < size, "The permutation's element ", value, " is not in [0, ",
            size, ")");
    Require(inverse[value] < 0, "The permutation has ", value, " twice");
    inverse[value] = i;
  }
  return inverse;
}

void TransposeInput(Call& c) {
  IntList permutation = ReadIntVector(c.input(1), "perm");
  for (int64_t& axis : permutation) axis = c.input(0).shape().Axis(axis);
  c.set_output(0, Transpose(c, c.input(0), permutation));
}

template <typename T>
void ConjugateTranspose(Call& c) {
  TransposeInput(c);
  if (!c.output(0).exclusive()) c.set_output(0, c.output(0).DeepCopy());
  const std::span<T> values = c.output<T>(0);
  c.ParallelFor(std::ssize(values), 2, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) values[i] = std::conj(values[i]);
  });
}

}  // namespace

Tensor Transpose(const Call& call, const Tensor& x, std::span<const int64_t> permutation) {
  Require(std::ssize(permutation) == x.rank(), "Cannot transpose the shape ", x.shape(),
          " by a permutation of ", permutation.size(), " elements");
  Invert(permutation);
  return ReadView(PoolOf(call), x, StridedView(x.shape()).Permuted(permutation));
}

void DefineTransposeOps(OpTable& ops) {
  ops.Define("Transpose(x: T, perm: Tperm) -> (y: T); T: type; Tperm: {index} = int32")
      .Shape({"transpose"})
      .Cpu(TransposeInput);
  ops.Define("ConjugateTranspose(x: T, perm: Tperm) -> (y: T); T: type; Tperm: {index} = int32")
      .Shape({"transpose"})
      .Cpu<Complexes>([]<typename T>(Call& c) { ConjugateTranspose<T>(c); })
      .Cpu(TransposeInput);
  ops.Define("InvertPermutation(x: T) -> (y: T); T: {index} = int32")
      .Shape(kForwarded)
      .Cpu([](Call& c) {
        c.set_output(0, MakeIntVector(c.output_type(0), Invert(ReadIntVector(c.input(0), "x"))));
      });
}

}  // namespace headrace
