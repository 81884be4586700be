#include "kernels/math/vector_loops.h"

// Every further instruction set would add seconds to the build and serve few machines.
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE2 | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/math/vector_loops.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "kernels/math/vector_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace headrace::HWY_NAMESPACE {
namespace {

// The first `n` lanes, where n < kLanes. Without masked moves these are long, so they stay calls.
#if HWY_TARGET <= HWY_AVX2
#define HEADRACE_PARTIAL HWY_INLINE
#else
#define HEADRACE_PARTIAL HWY_NOINLINE
#endif
HEADRACE_PARTIAL V LoadFirst(const float* from, int64_t n) { return hn::LoadN(Tag(), from, n); }
HEADRACE_PARTIAL void StoreFirst(V x, float* to, int64_t n) { hn::StoreN(x, Tag(), to, n); }
#undef HEADRACE_PARTIAL

HWY_INLINE V LoadAll(const float* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void StoreAll(V x, float* to) { hn::StoreU(x, Tag(), to); }

template <V (*kFunction)(V)>
void MapOne(const void* first, const void* /*y*/, const void* /*z*/, void* results, int64_t n,
            unsigned /*repeated*/) {
  const auto* x = static_cast<const float*>(first);
  auto* out = static_cast<float*>(results);
  for (; n >= kLanes; n -= kLanes, x += kLanes, out += kLanes) StoreAll(kFunction(LoadAll(x)), out);
  if (n > 0) StoreFirst(kFunction(LoadFirst(x, n)), out, n);
}

template <V (*kFunction)(V, V)>
void MapTwo(const void* first, const void* second, const void* /*z*/, void* results, int64_t n,
            unsigned repeated) {
  const auto *x = static_cast<const float*>(first), *y = static_cast<const float*>(second);
  auto* out = static_cast<float*>(results);
  int64_t x_step = kLanes, y_step = kLanes;
  HWY_ALIGN float copies[kLanes];
  if (repeated == 1) {
    StoreAll(Splat(*x), copies);
    x = copies;
    x_step = 0;
  } else if (repeated == 2) {
    StoreAll(Splat(*y), copies);
    y = copies;
    y_step = 0;
  }
  for (; n >= kLanes; n -= kLanes, x += x_step, y += y_step, out += kLanes) {
    StoreAll(kFunction(LoadAll(x), LoadAll(y)), out);
  }
  if (n > 0) StoreFirst(kFunction(LoadFirst(x, n), LoadFirst(y, n)), out, n);
}

template <V (*kFunction)(V)>
constexpr Loop Unary(int cost = kInstructionCost) {
  return {&MapOne<kFunction>, cost};
}
template <V (*kFunction)(V, V)>
constexpr Loop Binary() {
  return {&MapTwo<kFunction>, kInstructionCost, true};
}

// Combines a row into one vector. Four running results hide the latency of kCombine.
template <V (*kMap)(V), V (*kCombine)(V, V)>
HWY_INLINE V Fold(const float* x, int64_t n, V identity) {
  V a = identity;
  if (n >= 4 * kLanes) {
    V b = identity, c = identity, d = identity;
    for (; n >= 4 * kLanes; n -= 4 * kLanes, x += 4 * kLanes) {
      a = kCombine(a, kMap(LoadAll(x)));
      b = kCombine(b, kMap(LoadAll(x + kLanes)));
      c = kCombine(c, kMap(LoadAll(x + 2 * kLanes)));
      d = kCombine(d, kMap(LoadAll(x + 3 * kLanes)));
    }
    a = kCombine(kCombine(a, b), kCombine(c, d));
  }
  for (; n >= kLanes; n -= kLanes, x += kLanes) a = kCombine(a, kMap(LoadAll(x)));
  if (n == 0) return a;
  return kCombine(a, hn::IfThenElse(hn::FirstN(Tag(), n), kMap(LoadFirst(x, n)), identity));
}

template <V (*kMap)(V)>
float SumOf(const float* x, int64_t n) {
  return hn::ReduceSum(Tag(), Fold<kMap, Plus>(x, n, Splat(0)));
}

template <V (*kMap)(V)>
float MaxOf(const float* x, int64_t n) {
  const V lanes = Fold<kMap, Larger>(x, n, Splat(-kInfinity));
  return hn::AllFalse(Tag(), hn::IsNaN(lanes)) ? hn::ReduceMax(Tag(), lanes) : std::nanf("");
}

float MinOf(const float* x, int64_t n) { return -MaxOf<Negate>(x, n); }

template <float (*kFold)(const float*, int64_t)>
void FoldRows(const void* x, int64_t rows, int64_t length, void* out) {
  for (int64_t row = 0; row < rows; ++row) {
    static_cast<float*>(out)[row] = kFold(static_cast<const float*>(x) + row * length, length);
  }
}

// A NaN in the row need not reach the maximum, since it reaches the sum.
HWY_INLINE V QuickLarger(V x, V y) { return hn::Max(x, y); }

SoftmaxScale<float> Softmax(const float* x, float* y, int64_t n) {
  const V max = hn::MaxOfLanes(Tag(), Fold<Same, QuickLarger>(x, n, Splat(-kInfinity)));
  const int64_t rest = n % kLanes, whole = n - rest;
  V sum = Splat(0), last = Splat(0);
  for (int64_t i = 0; i < whole; i += kLanes) {
    const V weight = Exponential(LoadAll(x + i) - max);
    StoreAll(weight, y + i);
    sum = sum + weight;
  }
  if (rest > 0) {
    last =
        hn::IfThenElseZero(hn::FirstN(Tag(), rest), Exponential(LoadFirst(x + whole, rest) - max));
  }
  sum = hn::SumOfLanes(Tag(), sum + last);
  const V scale = Reciprocal(sum);
  for (int64_t i = 0; i < whole; i += kLanes) StoreAll(LoadAll(y + i) * scale, y + i);
  if (rest > 0) StoreFirst(last * scale, y + whole, rest);
  return {hn::GetLane(max), hn::GetLane(sum)};
}

constexpr int kFunctionCost = 6;

constexpr VectorLoops kLoops = {
    .add = Binary<Plus>(),
    .subtract = Binary<Minus>(),
    .multiply = Binary<Times>(),
    .divide = Binary<Over>(),
    .maximum = Binary<Larger>(),
    .minimum = Binary<Smaller>(),
    .squared_difference = Binary<SquaredDifference>(),
    .negate = Unary<Negate>(),
    .square = Unary<Square>(),
    .floor = Unary<RoundDown>(),
    .reciprocal = Unary<Reciprocal>(),
    .sqrt = Unary<Root>(kFunctionCost),
    .rsqrt = Unary<ReciprocalRoot>(kFunctionCost),
    .exp = Unary<Exponential>(kFunctionCost),
    .log = Unary<Logarithm>(kFunctionCost),
    .log1p = Unary<LogOnePlus>(2 * kFunctionCost),
    .sin = Unary<Sine>(kFunctionCost),
    .cos = Unary<Cosine>(kFunctionCost),
    .tanh = Unary<HyperbolicTangent>(kFunctionCost),
    .sigmoid = Unary<Sigmoid>(kFunctionCost),
    .erf = Unary<ErrorFunction>(kFunctionCost),
    .erfc = Unary<ComplementaryErrorFunction>(2 * kFunctionCost),
    .relu = Unary<Relu>(),
    .relu6 = Unary<Relu6>(),
    .elu = Unary<Elu>(kFunctionCost),
    .selu = Unary<Selu>(kFunctionCost),
    .softplus = Unary<Softplus>(3 * kFunctionCost),
    .leaky_relu = Binary<LeakyRelu>(),
    .relu_grad = Binary<ReluGrad>(),
    .relu6_grad = Binary<Relu6Grad>(),
    .tanh_grad = Binary<TanhGrad>(),
    .sigmoid_grad = Binary<SigmoidGrad>(),
    .sum_rows = &FoldRows<SumOf<Same>>,
    .sum_squares_rows = &FoldRows<SumOf<Square>>,
    .max_rows = &FoldRows<MaxOf<Same>>,
    .min_rows = &FoldRows<MinOf>,
    .softmax = &Softmax,
};

const VectorLoops* Loops() { return &kLoops; }

}  // namespace
}  // namespace headrace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headrace {

HWY_EXPORT(Loops);

const VectorLoops& BestVectorLoops() {
  static const VectorLoops* const best = HWY_DYNAMIC_DISPATCH(Loops)();
  return *best;
}

}  // namespace headrace
#endif
