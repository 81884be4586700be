// The error, gamma, beta, zeta and Bessel functions.
#include <cmath>
#include <numbers>

#include "kernels/math/elementwise.h"
#include "kernels/math/families.h"
#include "unsupported/Eigen/SpecialFunctions"

namespace headrace {
namespace {

namespace special = Eigen::numext;

// Eigen adds one term for each unit by which q is negative, so below this it would take too long.
constexpr double kFarNegative = -1000;

// The sum of (q + k)^-x over k = 0, 1, ... For a very negative q, the terms on either side of zero
// are summed apart. They are real only if x is whole.
double Zeta(double x, double q) {
  if (!(q < kFarNegative && x > 1 && x == std::floor(x) && q != std::floor(q))) {
    return special::zeta(x, q);
  }
  const double fraction = q - std::floor(q);
  const double negative_terms = special::zeta(x, 1 - fraction) - special::zeta(x, 1 - q);
  return special::zeta(x, fraction) + std::pow(-1.0, x) * negative_terms;
}

double Polygamma(double n, double x) {
  if (n != std::floor(n) || n < 0) return NAN;
  if (n == 0) return special::digamma(x);
  return std::pow(-1.0, n + 1) * std::exp(special::lgamma(n + 1)) * Zeta(n + 1, x);
}

void AllocateBetainc(Call& c) {
  const Shape* shape = &c.input(0).shape();
  for (const Tensor& input : c.inputs()) {
    if (shape->rank() == 0) shape = &input.shape();
    Require(input.rank() == 0 || input.shape() == *shape,
            "Each of a, b and x must be a scalar or have the shape of the others, but there are ",
            *shape, " and ", input.shape());
  }
  c.AllocateReusing(0, *shape, {0, 1, 2});
}

// These two compute floats as doubles too, which halves the code and can only be more accurate.
template <double (*kFunction)(double)>
void DefineUnary(OpTable& ops, std::string_view name) {
  ops.Define(absl::StrCat(name, "(x: T) -> (y: T); T: {floats}"))
      .Shape(kElementwise)
      .Float16ViaFloat()
      .Cpu<Floats>(Each<kLibraryCallCost>([]<typename T>(T x) -> T { return kFunction(x); }));
}

template <double (*kFunction)(double, double)>
void DefineBinary(OpTable& ops, std::string_view signature) {
  ops.Define(signature)
      .Shape(kBroadcast)
      .Float16ViaFloat()
      .Cpu<Floats>(Each<kSeriesCost>([]<typename T>(T x, T y) -> T { return kFunction(x, y); }));
}

void DefineErrorFunctions(OpTable& ops) {
  ops.Define("Erf(x: T) -> (y: T); T: {floats}")
      .Shape(kElementwise)
      .Float16ViaFloat()
      .CpuFor<float>(Vectorized<&VectorLoops::erf>)
      .Cpu<double>(Each<kLibraryCallCost>([](double x) { return std::erf(x); }));
  ops.Define("Erfc(x: T) -> (y: T); T: {floats}")
      .Shape(kElementwise)
      .Float16ViaFloat()
      .CpuFor<float>(Vectorized<&VectorLoops::erfc>)
      .Cpu<double>(Each<kLibraryCallCost>([](double x) { return std::erfc(x); }));
  DefineUnary<[](double x) { return special::ndtri(x); }>(ops, "Ndtri");
  DefineUnary<[](double x) { return special::ndtri((x + 1) / 2) / std::numbers::sqrt2; }>(ops,
                                                                                          "Erfinv");
}

void DefineGammaFunctions(OpTable& ops) {
  DefineUnary<[](double x) { return special::lgamma(x); }>(ops, "Lgamma");
  DefineUnary<[](double x) { return special::digamma(x); }>(ops, "Digamma");
  DefineBinary<Polygamma>(ops, "Polygamma(a: T, x: T) -> (z: T); T: {float, double}");
  DefineBinary<Zeta>(ops, "Zeta(x: T, q: T) -> (z: T); T: {float, double}");
  DefineBinary<[](double a, double x) { return special::igamma(a, x); }>(
      ops, "Igamma(a: T, x: T) -> (z: T); T: {floats}");
  DefineBinary<[](double a, double x) { return special::igammac(a, x); }>(
      ops, "Igammac(a: T, x: T) -> (z: T); T: {floats}");
  DefineBinary<[](double a, double x) { return special::igamma_der_a(a, x); }>(
      ops, "IgammaGradA(a: T, x: T) -> (z: T); T: {float, double}");
  DefineBinary<[](double a, double x) { return special::gamma_sample_der_alpha(a, x); }>(
      ops, "RandomGammaGrad(alpha: T, sample: T) -> (output: T); T: {float, double}");
  ops.Define("Betainc(a: T, b: T, x: T) -> (z: T); T: {float, double}")
      .Shape({kBroadcast.name, AllocateBetainc})
      .Cpu<Floats>(Each<kSeriesCost>(
          []<typename T>(T a, T b, T x) -> T { return special::betainc<double>(a, b, x); }));
}

void DefineBesselFunctions(OpTable& ops) {
  DefineUnary<[](double x) { return special::bessel_i0(x); }>(ops, "BesselI0");
  DefineUnary<[](double x) { return special::bessel_i0e(x); }>(ops, "BesselI0e");
  DefineUnary<[](double x) { return special::bessel_i1(x); }>(ops, "BesselI1");
  DefineUnary<[](double x) { return special::bessel_i1e(x); }>(ops, "BesselI1e");
  DefineUnary<[](double x) { return special::bessel_j0(x); }>(ops, "BesselJ0");
  DefineUnary<[](double x) { return special::bessel_j1(x); }>(ops, "BesselJ1");
  DefineUnary<[](double x) { return special::bessel_k0(x); }>(ops, "BesselK0");
  DefineUnary<[](double x) { return special::bessel_k0e(x); }>(ops, "BesselK0e");
  DefineUnary<[](double x) { return special::bessel_k1(x); }>(ops, "BesselK1");
  DefineUnary<[](double x) { return special::bessel_k1e(x); }>(ops, "BesselK1e");
  DefineUnary<[](double x) { return special::bessel_y0(x); }>(ops, "BesselY0");
  DefineUnary<[](double x) { return special::bessel_y1(x); }>(ops, "BesselY1");
}

}  // namespace

void DefineSpecialFunctions(OpTable& ops) {
  DefineErrorFunctions(ops);
  DefineGammaFunctions(ops);
  DefineBesselFunctions(ops);
}

}  // namespace headrace
