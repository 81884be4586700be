// Complex numbers put together and taken apart.
#include "kernels/math/elementwise.h"
#include "kernels/math/families.h"

namespace headrace {
namespace {

// The signatures let the two types be chosen apart.
void RequireSamePrecision(DType complex, DType part) {
  Require(ElementSize(complex) == 2 * ElementSize(part), "The parts of a ", complex, " are not ",
          part);
}

void AllocatePart(Call& c) {
  RequireSamePrecision(c.input(0).dtype(), c.output_type(0));
  c.Allocate(0, c.input(0).shape());
}

void AllocateWhole(Call& c) {
  RequireSamePrecision(c.output_type(0), c.input(0).dtype());
  kBroadcast.apply(c);
}

constexpr ShapeRule kPart = {"same", AllocatePart};

}  // namespace

void DefineComplexParts(OpTable& ops) {
  ops.Define(
         "Complex(real: T, imag: T) -> (out: Tout); T: {float, double} = float; "
         "Tout: {complex} = complex64")
      .Shape({kBroadcast.name, AllocateWhole})
      .Cpu<Floats>(Each([](auto real, auto imag) { return std::complex(real, imag); }));
  ops.Define(
         "Real(input: T) -> (output: Tout); T: {complex} = complex64; Tout: {float, double} = "
         "float")
      .Shape(kPart)
      .Cpu<Complexes>(Each([](auto x) { return x.real(); }));
  ops.Define(
         "Imag(input: T) -> (output: Tout); T: {complex} = complex64; Tout: {float, double} = "
         "float")
      .Shape(kPart)
      .Cpu<Complexes>(Each([](auto x) { return x.imag(); }));
  ops.Define(
         "Angle(input: T) -> (output: Tout); T: {complex} = complex64; "
         "Tout: {float, double} = float")
      .Shape(kPart)
      .Cpu<Complexes>(Each<kDivisionCost>([](auto x) { return std::arg(x); }));
  ops.Define(
         "ComplexAbs(x: T) -> (y: Tout); T: {complex} = complex64; Tout: {float, double} = float")
      .Shape(kPart)
      .Cpu<Complexes>(Each<kDivisionCost>([](auto x) { return std::abs(x); }));
  ops.Define("Conj(input: T) -> (output: T); T: {complex, variant} = complex64")
      .Shape(kElementwise)
      .Cpu<Complexes>(Each([](auto x) { return std::conj(x); }));
}

}  // namespace headrace
