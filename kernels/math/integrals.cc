// Functions that are defined by integrals: Dawson's, Fresnel's, Spence's and the exponential one.
#include <cmath>
#include <numbers>

#include "kernels/math/elementwise.h"
#include "kernels/math/families.h"

namespace headrace {
namespace {

using std::numbers::pi;

// Each series below has converged to double precision by then, in the range where it is used.
constexpr int kMaxTerms = 200;

// Adds up term(0), term(1), ..., which it asks for in order, until one no longer matters.
template <typename Term>
auto SumSeries(Term term) {
  auto sum = term(0);
  for (int k = 1; k < kMaxTerms; ++k) {
    const auto next = term(k);
    sum += next;
    if (!(std::abs(next) > 1e-16 * std::abs(sum))) break;
  }
  return sum;
}

// The integral of exp(w t^2) for t from 0 to 1.
template <typename T>
T GaussianIntegral(T w) {
  T power = 1;
  return SumSeries([&](int k) {
    if (k > 0) power *= w / T(k);
    return power / T(2 * k + 1);
  });
}

double Dawson(double x) {
  if (std::abs(x) < 6.5) return x * std::exp(-x * x) * GaussianIntegral(x * x);
  double term = 0.5 / x;
  return SumSeries([&](int k) { return k == 0 ? term : term *= (k - 0.5) / (x * x); });
}

double ExponentialIntegral(double x) {
  if (x < 0) return NAN;
  double term = 1;
  if (x > 45) return std::exp(x) / x * SumSeries([&](int k) { return k == 0 ? 1 : term *= k / x; });
  return std::numbers::egamma + std::log(x) +
         SumSeries([&](int k) { return (term *= x / (k + 1)) / (k + 1); });
}

// The integral of exp(i pi t^2 / 2) for t from 0 to x.
Complex128 Fresnel(double x) {
  const double phase = pi / 2 * x * x;
  if (!(std::abs(x) > 2)) return x * GaussianIntegral(Complex128(0, phase));
  const Complex128 limit = std::copysign(0.5, x) * Complex128(1, 1);
  if (std::abs(x) > 1e16) return limit;
  // The continued fraction of erfc gives what is missing from the limit.
  Complex128 fraction = 0;
  for (int k = 40; k > 0; --k) {
    fraction = 2.0 * k * (2 * k - 1) / (Complex128(4 * k + 1, -2 * phase) - fraction);
  }
  return limit - x * std::polar(1.0, phase) / (Complex128(1, -2 * phase) - fraction);
}

// The dilogarithm of 1 - x. Two reflections bring that within 1/2 of zero.
double Spence(double x) {
  if (x < 0 || x == INFINITY) return NAN;
  if (x == 0) return pi * pi / 6;
  if (x > 1) return -Spence(1 / x) - std::log(x) * std::log(x) / 2;
  if (x < 0.5) return pi * pi / 6 - std::log(x) * std::log1p(-x) - Spence(1 - x);
  double power = 1;
  return SumSeries([&](int k) { return (power *= 1 - x) / ((k + 1) * (k + 1)); });
}

template <double (*kFunction)(double)>
void DefineIntegral(OpTable& ops, std::string_view name) {
  ops.Define(absl::StrCat(name, "(x: T) -> (y: T); T: {floats}"))
      .Shape(kElementwise)
      .Float16ViaFloat()
      .Cpu<Floats>(Each<kSeriesCost>([]<typename T>(T x) -> T { return kFunction(x); }));
}

double FresnelCosine(double x) { return Fresnel(x).real(); }
double FresnelSine(double x) { return Fresnel(x).imag(); }

}  // namespace

void DefineIntegralFunctions(OpTable& ops) {
  DefineIntegral<Dawson>(ops, "Dawsn");
  DefineIntegral<ExponentialIntegral>(ops, "Expint");
  DefineIntegral<FresnelCosine>(ops, "FresnelCos");
  DefineIntegral<FresnelSine>(ops, "FresnelSin");
  DefineIntegral<Spence>(ops, "Spence");
}

}  // namespace headrace
