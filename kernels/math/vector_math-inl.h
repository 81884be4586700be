// Functions of one vector of floats, valid for all arguments. Highway includes this file once for
// each instruction set, hence the unusual guard.
#if defined(HEADRACE_VECTOR_MATH_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef HEADRACE_VECTOR_MATH_INL_H_
#undef HEADRACE_VECTOR_MATH_INL_H_
#else
#define HEADRACE_VECTOR_MATH_INL_H_
#endif

#include <cmath>
#include <limits>

#include "hwy/contrib/math/math-inl.h"
#include "hwy/highway.h"
#include "kernels/math/vector_loops.h"

HWY_BEFORE_NAMESPACE();
namespace headrace::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<float>;
using V = hn::Vec<Tag>;
inline constexpr int64_t kLanes = hn::MaxLanes(Tag());
inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

HWY_INLINE V Splat(float value) { return hn::Set(Tag(), value); }
HWY_INLINE V Limit(V x, float bound) { return hn::Clamp(x, Splat(-bound), Splat(bound)); }
HWY_INLINE V KeepNaN(V x, V result) { return hn::IfThenElse(hn::IsNaN(x), x, result); }
// 1 where the mask is set, else 0.
HWY_INLINE V Indicator(hn::Mask<Tag> mask) { return hn::IfThenElseZero(mask, Splat(1)); }

// The coefficients start with the constant term.
template <typename... Rest>
HWY_INLINE V Polynomial([[maybe_unused]] V x, float first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return Splat(first);
  } else {
    return hn::MulAdd(Polynomial(x, rest...), x, Splat(first));
  }
}

HWY_INLINE V Plus(V x, V y) { return x + y; }
HWY_INLINE V Minus(V x, V y) { return x - y; }
HWY_INLINE V Times(V x, V y) { return x * y; }
HWY_INLINE V Over(V x, V y) { return x / y; }
HWY_INLINE V Larger(V x, V y) { return KeepNaN(y, hn::IfThenElse(x < y, y, x)); }
HWY_INLINE V Smaller(V x, V y) { return KeepNaN(y, hn::IfThenElse(y < x, y, x)); }
HWY_INLINE V Same(V x) { return x; }
HWY_INLINE V Negate(V x) { return hn::Neg(x); }
HWY_INLINE V Square(V x) { return x * x; }
HWY_INLINE V SquaredDifference(V x, V y) { return Square(x - y); }
HWY_INLINE V RoundDown(V x) { return hn::Floor(x); }
HWY_INLINE V Reciprocal(V x) { return Splat(1) / x; }
HWY_INLINE V Root(V x) { return hn::Sqrt(x); }
HWY_INLINE V ReciprocalRoot(V x) { return Reciprocal(Root(x)); }

// x 2^n for a whole n. Two factors reach past the ends of the exponent's range.
HWY_INLINE V TimesPowerOfTwo(V x, V n) {
#if HWY_TARGET <= HWY_AVX3
  return hn::MulByFloorPow2(x, n);
#else
  const hn::RebindToSigned<Tag> ints;
  const auto biased = hn::ConvertInRangeTo(ints, n) + hn::Set(ints, 2 * 127);
  const auto half = hn::ShiftRight<1>(biased);
  return x * hn::BitCast(Tag(), hn::ShiftLeft<23>(half)) *
         hn::BitCast(Tag(), hn::ShiftLeft<23>(biased - half));
#endif
}

// exp(x) = 2^n exp(x - n log 2), for |x| <= 105. log 2 comes in two parts, the first so short that
// its multiples are exact.
HWY_INLINE V BoundedExponential(V x) {
  const V n = hn::Round(x * Splat(1.44269504F));
  const V r = hn::MulAdd(n, Splat(2.12194440e-4F), hn::NegMulAdd(n, Splat(355.0F / 512), x));
  return TimesPowerOfTwo(
      Polynomial(r, 1.0F, 1.0F, 1.0F / 2, 1.0F / 6, 1.0F / 24, 1.0F / 120, 1.0F / 720, 1.0F / 5040),
      n);
}

// Past 105 either way the result is 0 or infinite.
HWY_INLINE V Exponential(V x) { return KeepNaN(x, BoundedExponential(Limit(x, 105))); }

HWY_INLINE V Logarithm(V x) {
  const V finite = hn::IfThenElse(x < Splat(kInfinity), hn::Log(Tag(), x), x);
  const V outside = hn::IfThenElse(x == Splat(0), Splat(-kInfinity), hn::NaN(Tag()));
  return hn::IfThenElse(x > Splat(0), finite, outside);
}

// The quotient makes up for the rounding of 1 + x.
HWY_INLINE V LogOnePlus(V x) {
  const V sum = x + Splat(1);
  const auto unchanged = hn::Or(sum == Splat(1), sum == Splat(kInfinity));
  return hn::IfThenElse(unchanged, x, Logarithm(sum) * (x / (sum - Splat(1))));
}

// Highway reduces angles accurately up to 39000. The C library takes the others.
HWY_INLINE bool AreSmallAngles(V x) { return hn::AllTrue(Tag(), hn::Abs(x) < Splat(39000)); }

inline HWY_NOINLINE V LaneByLane(V x, float (*function)(float)) {
  HWY_ALIGN float lanes[kLanes];
  hn::Store(x, Tag(), lanes);
  for (float& lane : lanes) lane = function(lane);
  return hn::Load(Tag(), lanes);
}

HWY_INLINE V Sine(V x) { return AreSmallAngles(x) ? hn::Sin(Tag(), x) : LaneByLane(x, sinf); }
HWY_INLINE V Cosine(V x) { return AreSmallAngles(x) ? hn::Cos(Tag(), x) : LaneByLane(x, cosf); }

// For an odd function that rounds to 1 from `edge` on. `inside` is its value before that.
HWY_INLINE V Saturate(V x, float edge, V inside) {
  return hn::CopySign(hn::IfThenElse(hn::Abs(x) >= Splat(edge), Splat(1),
                                     hn::IfThenElse(hn::Abs(inside) > Splat(1), Splat(1), inside)),
                      x);
}

// The next three are fits that keep the relative error below 4e-7.
HWY_INLINE V HyperbolicTangent(V x) {
  const V u = x * x;
  const V p = Polynomial(u, 1.0F, 0.1338398F, 0.003498996F, 2.066126e-05F, 1.3419819e-08F);
  const V q = Polynomial(u, 1.0F, 0.467173F, 0.025890205F, 0.00032910382F, 7.804728e-07F);
  return Saturate(x, 9, x * p / q);
}

HWY_INLINE V ErrorFunction(V x) {
  const V u = x * x;
  const V p = Polynomial(u, 1.1283792F, 0.18987973F, 0.052679334F, 0.0037428471F, 0.0002843393F,
                         2.053882e-06F);
  const V q =
      Polynomial(u, 1.0F, 0.50160944F, 0.11389147F, 0.014924022F, 0.0011569335F, 3.8102266e-05F);
  return Saturate(x, 3.92F, x * p / q);
}

// erfc(a) = exp(-a^2) t p(t - 1), where t = 2 / (2 + a).
HWY_INLINE V ComplementaryErrorFunction(V x) {
  const V a = hn::Min(hn::Abs(x), Splat(10.1F));
  const V t = Splat(2) / (Splat(2) + a);
  const V p = Polynomial(t - Splat(1), 1.0F, 1.2567506F, 0.48620823F, -0.21515785F, -0.12052829F,
                         0.018817078F, -0.15544501F, -0.19280407F, -0.06054867F);
  const V square = a * a;
  const V rough = BoundedExponential(hn::Neg(square)) * (t * p);
  const V tail = hn::MulAdd(rough, hn::NegMulAdd(a, a, square), rough);  // Undoes a^2's rounding.
  return KeepNaN(x, hn::IfThenElse(x < Splat(0), Splat(2) - tail, tail));
}

HWY_INLINE V Sigmoid(V x) { return Reciprocal(Splat(1) + Exponential(hn::Neg(x))); }
HWY_INLINE V Relu(V x) { return hn::IfThenZeroElse(x <= Splat(0), x); }
HWY_INLINE V Relu6(V x) { return hn::IfThenElse(x > Splat(6), Splat(6), Relu(x)); }
HWY_INLINE V LeakyRelu(V x, V slope) { return hn::IfThenElse(x > Splat(0), x, x * slope); }
HWY_INLINE V Elu(V x) { return hn::IfThenElse(x < Splat(0), Exponential(x) - Splat(1), x); }
HWY_INLINE V Selu(V x) {
  return Elu(x) * hn::IfThenElse(x < Splat(0), Splat(kSeluScaleTimesAlpha), Splat(kSeluScale));
}
HWY_INLINE V Softplus(V x) { return Relu(x) + LogOnePlus(Exponential(hn::Neg(hn::Abs(x)))); }

HWY_INLINE V ReluGrad(V dy, V x) { return dy * Indicator(x > Splat(0)); }
HWY_INLINE V Relu6Grad(V dy, V x) { return dy * Indicator(hn::And(x > Splat(0), x < Splat(6))); }
HWY_INLINE V TanhGrad(V y, V dy) { return dy * (Splat(1) - y * y); }
HWY_INLINE V SigmoidGrad(V y, V dy) { return dy * y * (Splat(1) - y); }

}  // namespace headrace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
