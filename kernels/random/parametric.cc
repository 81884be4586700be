// The gamma, Poisson and binomial distributions. All are sampled in double, and each output has a
// stretch of the stream to itself.
#include <cmath>
#include <limits>

#include "kernels/core/op_table.h"
#include "kernels/math/cast.h"
#include "kernels/random/families.h"
#include "kernels/random/parameters.h"
#include "kernels/random/seeding.h"
#include "kernels/random/variates.h"

namespace headrace {
namespace {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

// A sound parameter is all but certain to be served within a few dozen.
constexpr int kMaxAttempts = 1000;

// Below this mean, counting events one by one beats rejection.
constexpr double kSmallMean = 10;

// The variates of one output. Each kind takes whole blocks, and uses their second value first.
class Source {
 public:
  Source(const Philox& generator, uint64_t skip) : generator_(generator) { generator_.Skip(skip); }

  double Uniform() { return Take(uniform_, UniformVariates<double>); }
  double Normal() { return Take(normal_, NormalVariates<double>); }

 private:
  struct Reserve {
    Variates<double> values = {};
    size_t left = 0;
  };

  double Take(Reserve& reserve, Variates<double> (*transform)(const Philox::Block&)) {
    if (reserve.left == 0) reserve = {transform(generator_.Next()), reserve.values.size()};
    return reserve.values[--reserve.left];
  }

  Philox generator_;
  Reserve uniform_, normal_;
};

// std::lgamma writes to a global.
double LogFactorial(double k) {
  int sign = 0;
  return lgamma_r(k + 1, &sign);
}

// Marsaglia and Tsang, "A simple method for generating gamma variables".
double DrawGamma(double alpha, Source source) {
  if (alpha == 1) return -std::log1p(-source.Uniform());
  const double d = alpha + (alpha < 1 ? 2.0 / 3 : -1.0 / 3), c = 1.0 / 3 / std::sqrt(d);
  for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
    const double x = source.Normal(), root = 1 + c * x;
    if (root <= 0) continue;
    const double v = root * root * root, u = source.Uniform();
    if (u < 1 - 0.0331 * (x * x) * (x * x) ||
        std::log(u) < 0.5 * x * x + d * (1 - v + std::log(v))) {
      return alpha < 1 ? d * v * std::pow(source.Uniform(), 1 / alpha) : d * v;
    }
  }
  return kNaN;
}

// Hörmann, "The transformed rejection method for generating Poisson random variables".
double DrawPoisson(double rate, double largest, Source source) {
  if (rate < kSmallMean) {
    const double threshold = std::exp(-rate);
    int count = 0;
    double product = source.Uniform();
    for (; product > threshold; ++count) product *= source.Uniform();
    return count;
  }
  if (!std::isfinite(rate)) return rate;
  const double b = 0.931 + 2.53 * std::sqrt(rate), a = -0.059 + 0.02483 * b;
  const double inverse_alpha = 1.1239 + 1.1328 / (b - 3.4);
  for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
    const double u = source.Uniform() - 0.5, v = source.Uniform(), us = 0.5 - std::abs(u);
    const double k = std::floor((2 * a / us + b) * u + rate + 0.43);
    if (k > largest) continue;
    if (us >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return k;
    if (k < 0 || (us < 0.013 && v > us)) continue;
    if (std::log(v * inverse_alpha / (a / (us * us) + b)) <=
        -rate + k * std::log(rate) - LogFactorial(k)) {
      return k;
    }
  }
  return largest;
}

// Adds up the geometric waits between successes until the trials run out.
double CountSuccesses(double trials, double p, Source source) {
  const double log_failure = std::log1p(-p);
  double used = 0;
  for (int successes = 0; successes < kMaxAttempts; ++successes) {
    used += std::ceil(std::log(source.Uniform()) / log_failure);
    if (used > trials) return successes;
  }
  return kNaN;
}

// Algorithm BTRS of Hörmann, "The generation of binomial random variates".
double DrawLargeBinomial(double n, double p, Source source) {
  const double deviation = std::sqrt(n * p * (1 - p)), mode = std::floor((n + 1) * p);
  const double b = 1.15 + 2.53 * deviation, a = -0.0873 + 0.0248 * b + 0.01 * p;
  const double alpha = (2.83 + 5.1 / b) * deviation;
  for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
    const double u = source.Uniform() - 0.5, v = source.Uniform(), us = 0.5 - std::abs(u);
    const double k = std::floor((2 * a / us + b) * u + n * p + 0.5);
    if (us >= 0.07 && v <= 0.92 - 4.2 / b) return k;
    if (k < 0 || k > n) continue;
    const double log_ratio = LogFactorial(mode) + LogFactorial(n - mode) - LogFactorial(k) -
                             LogFactorial(n - k) + (k - mode) * std::log(p / (1 - p));
    if (std::log(v * alpha / (a / (us * us) + b)) <= log_ratio) return k;
  }
  return kNaN;
}

// Sets output 0 to draw(distribution, position), where positions run through all the samples of one
// distribution before the next.
void DrawAll(Call& c, int64_t distributions, absl::FunctionRef<double(int64_t, int64_t)> draw) {
  constexpr int64_t kCost = 300;
  const int64_t size = c.output(0).num_elements();
  if (size == 0) return;
  const int64_t samples = size / distributions;
  Tensor result(DType::kDouble, c.output(0).shape());
  double* out = result.mutable_raw<double>();
  c.ParallelFor(size, kCost, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      if (i % 4096 == 0) c.context().cancellation->ThrowIfCancelled();
      out[i] = draw(i % distributions, i % distributions * samples + i / distributions);
    }
  });
  c.set_output(0, CastTo(c, result, c.output_type(0)));
}

void FillGamma(Call& c, const Philox& generator) {
  const Tensor alphas = CastTo(c, c.inputs().back(), DType::kDouble);
  DrawAll(c, alphas.num_elements(), [&](int64_t i, int64_t position) {
    return DrawGamma(alphas.raw<double>()[i], Source(generator, position * kBlocksPerOutput));
  });
}

double LargestValue(DType dtype) {
  double largest = 65504;  // Of a half.
  if (dtype == DType::kHalf) return largest;
  Dispatch<Floats, Indices>(
      dtype, [&]<typename T>() { largest = static_cast<double>(std::numeric_limits<T>::max()); });
  return largest;
}

void FillPoisson(Call& c, const Philox& generator) {
  const Tensor rates = CastTo(c, c.inputs().back(), DType::kDouble);
  const DType dtype = c.output_type(0);
  const double largest = LargestValue(dtype);
  DrawAll(c, rates.num_elements(), [&](int64_t i, int64_t position) {
    const double rate = rates.raw<double>()[i];
    // An integer dtype has no infinity or NaN to answer with.
    if (!std::isfinite(rate) && (dtype == DType::kInt32 || dtype == DType::kInt64)) return 0.0;
    return DrawPoisson(rate, largest, Source(generator, position * kBlocksPerOutput));
  });
}

double RoundTo(DType dtype, double x) {
  if (dtype == DType::kHalf) return Half(x);
  return dtype == DType::kFloat ? static_cast<float>(x) : x;
}

void FillBinomial(Call& c, const Philox& generator) {
  constexpr uint64_t kBlocksPerSmallOutput = 42;
  if (c.output(0).num_elements() == 0) return;
  const auto tables = StretchParameters(c, c.inputs().last(2));
  const DType dtype = c.inputs().back().dtype();
  DrawAll(c, std::ssize(tables[0]), [&](int64_t i, int64_t position) {
    const double n = tables[0][i], p = tables[1][i];
    if (n <= 0 || p <= 0) return 0.0;
    if (p >= 1) return n;
    // Counts the rarer outcome.
    const double q = p <= 0.5 ? p : 1 - p, mean = RoundTo(dtype, n * q);
    const double count =
        mean >= kSmallMean
            ? DrawLargeBinomial(n, q, Source(generator, position * kBlocksPerOutput))
            : CountSuccesses(n, q, Source(generator, position * kBlocksPerSmallOutput));
    return p <= 0.5 ? count : n - count;
  });
}

// The stored generator moves as far as TensorFlow's does.
void BinomialFromState(Call& c) {
  const uint64_t distributions = CommonShape(c.inputs().last(2)).num_elements();
  const uint64_t samples = c.output(0).shape().Product(
      0, c.output(0).rank() - std::max(c.input(3).rank(), c.input(4).rank()));
  FillBinomial(c, ReadAndSkip(c, distributions * 200 * (samples + 3) / 4));
}

// The stateful ops are given the number of samples for each distribution.
void AllocateForEachDistribution(Call& c) {
  Shape shape = RequestedShape(c.input(0));
  shape.Append(c.input(1).shape());
  c.Allocate(0, std::move(shape));
}

// The stateless ones are given the whole shape.
template <int kParameters>
void AllocateSamples(Call& c) {
  c.Allocate(0, SampleShape(c.input(0), c.inputs().last(kParameters)));
}

void DefineGammaOps(OpTable& ops) {
  ops.Define(
         "RandomGamma(shape: S, alpha: T) -> (output: T); seed: int = 0; seed2: int = 0;"
         "S: {index}; T: {half, float, double}")
      .Stateful()
      .Shape(AllocateForEachDistribution)
      .Heavy()
      .CpuClass<SeededKernel<FromStream<FillGamma>>>();
  ops.Define(
         "StatelessRandomGammaV2(shape: T, seed: Tseed, alpha: dtype) -> (output: dtype);"
         "dtype: {half, float, double}; T: {index}; Tseed: {index} = int64")
      .Shape(AllocateSamples<1>)
      .Heavy()
      .Cpu(FromSeed<FillGamma>);
  ops.Define(
         "StatelessRandomGammaV3(shape: shape_dtype, key: uint64, counter: uint64, alg: int32, "
         "alpha: dtype) -> (output: dtype); dtype: {half, float, double};"
         "shape_dtype: {index} = int32")
      .Shape(AllocateSamples<1>)
      .Heavy()
      .Cpu(FromKey<FillGamma>);
}

}  // namespace

void DefineParametricOps(OpTable& ops) {
  DefineGammaOps(ops);
  for (const std::string_view signature :
       {"RandomPoisson(shape: S, rate: dtype) -> (output: dtype); seed: int = 0; seed2: int = 0;"
        "S: {index}; dtype: {half, float, double}",
        "RandomPoissonV2(shape: S, rate: R) -> (output: dtype); seed: int = 0; seed2: int = 0;"
        "S: {index}; R: {index, half, float, double} = double;"
        "dtype: {index, half, float, double} = int64"}) {
    ops.Define(signature)
        .Stateful()
        .Shape(AllocateForEachDistribution)
        .Heavy()
        .CpuClass<SeededKernel<FromStream<FillPoisson>>>();
  }
  ops.Define(
         "StatelessRandomPoisson(shape: T, seed: Tseed, lam: Rtype) -> (output: dtype);"
         "Rtype: {index, half, float, double}; dtype: {index, half, float, double}; T: {index};"
         "Tseed: {index} = int64")
      .Shape(AllocateSamples<1>)
      .Heavy()
      .Cpu(FromSeed<FillPoisson>);
  ops.Define(
         "StatelessRandomBinomial(shape: S, seed: Tseed, counts: T, probs: T) -> (output: dtype);"
         "S: {index}; Tseed: {index} = int64; T: {index, half, float, double} = double;"
         "dtype: {index, half, float, double} = int64")
      .Shape(AllocateSamples<2>)
      .Heavy()
      .CpuFor<Floats, Half>(FromSeed<FillBinomial>);
  ops.Define(
         "StatefulRandomBinomial(resource: resource, algorithm: int64, shape: S, counts: T, probs: "
         "T)"
         " -> (output: dtype); S: {index}; T: {index, half, float, double} = double;"
         "dtype: {index, half, float, double} = int64")
      .Stateful()
      .Shape([](Call& c) { c.Allocate(0, SampleShape(c.input(2), c.inputs().last(2))); })
      .Heavy()
      .CpuFor<Floats, Half>(BinomialFromState);
}

}  // namespace headrace
