#include "kernels/linalg/fft_plan.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numbers>
#include <utility>

namespace headrace {
namespace {

using Value = FftPlan::Value;

// A pass costs about as much for each value as its radix, so larger primes are better convolved.
constexpr int kMaxRadix = 31;

// Without the standard operator's slow care for infinities.
Value Times(Value a, Value b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

Value TimesMinusI(Value a) { return {a.imag(), -a.real()}; }

Value Root(int64_t k, int64_t n) {
  return std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(k) / static_cast<double>(n));
}

// Splits each of `stride` interleaved transforms into `radix` transforms of length `rest`.
struct Pass {
  int radix;
  int64_t rest, stride;
  const Value* roots;
};

void RunRadix4(const Pass& pass, const Value* from, Value* to) {
  const int64_t stride = pass.stride, gap = pass.rest * stride;
  for (int64_t p = 0; p < gap; p += stride) {
    const Value w1 = pass.roots[p], w2 = pass.roots[2 * p], w3 = pass.roots[3 * p];
    for (int64_t q = 0; q < stride; ++q) {
      const Value* x = from + p + q;
      const Value even_sum = x[0] + x[2 * gap], even_difference = x[0] - x[2 * gap];
      const Value odd_sum = x[gap] + x[3 * gap], odd_difference = TimesMinusI(x[gap] - x[3 * gap]);
      Value* y = to + 4 * p + q;
      y[0] = even_sum + odd_sum;
      y[stride] = Times(even_difference + odd_difference, w1);
      y[2 * stride] = Times(even_sum - odd_sum, w2);
      y[3 * stride] = Times(even_difference - odd_difference, w3);
    }
  }
}

void RunRadix2(const Pass& pass, const Value* from, Value* to) {
  const int64_t stride = pass.stride, gap = pass.rest * stride;
  for (int64_t p = 0; p < gap; p += stride) {
    for (int64_t q = 0; q < stride; ++q) {
      const Value a = from[p + q], b = from[p + q + gap];
      to[2 * p + q] = a + b;
      to[2 * p + q + stride] = Times(a - b, pass.roots[p]);
    }
  }
}

// Inputs j and radix - j meet conjugate roots, so their sum needs only cosines and their difference
// only sines.
void RunOddRadix(const Pass& pass, const Value* from, Value* to) {
  const int radix = pass.radix, half = radix / 2;
  const int64_t stride = pass.stride, gap = pass.rest * stride;
  std::array<Value, kMaxRadix / 2 + 1> sums, differences;
  for (int64_t p = 0; p < gap; p += stride) {
    for (int64_t q = 0; q < stride; ++q) {
      const Value* x = from + p + q;
      Value* y = to + radix * p + q;
      y[0] = x[0];
      for (int j = 1; j <= half; ++j) {
        sums[j] = x[j * gap] + x[(radix - j) * gap];
        differences[j] = x[j * gap] - x[(radix - j) * gap];
        y[0] += sums[j];
      }
      for (int k = 1; k <= half; ++k) {
        Value cosines = x[0], sines = 0;
        for (int j = 1, turn = k; j <= half; ++j, turn += k) {
          if (turn >= radix) turn -= radix;
          cosines += sums[j] * pass.roots[turn * gap].real();
          sines += differences[j] * pass.roots[turn * gap].imag();
        }
        y[k * stride] = Times(cosines - TimesMinusI(sines), pass.roots[k * p]);
        y[(radix - k) * stride] = Times(cosines + TimesMinusI(sines), pass.roots[(radix - k) * p]);
      }
    }
  }
}

}  // namespace

FftPlan::FftPlan(int64_t length) : length_(length) {
  int64_t rest = length;
  for (; rest % 4 == 0; rest /= 4) radices_.push_back(4);
  for (int radix = 2; radix <= kMaxRadix; ++radix) {
    for (; rest % radix == 0; rest /= radix) radices_.push_back(radix);
  }
  if (rest > 1) {
    PrepareConvolution();
    return;
  }
  roots_.reserve(length);
  for (int64_t k = 0; k < length; ++k) roots_.push_back(Root(k, length));
}

void FftPlan::PrepareConvolution() {
  const auto size = static_cast<int64_t>(std::bit_ceil<uint64_t>(2 * length_ - 1));
  padded_ = std::make_unique<FftPlan>(size);
  std::vector<Value> filter(padded_->work_size());
  chirp_.reserve(length_);
  for (int64_t k = 0, square = 0; k < length_; ++k) {
    chirp_.push_back(Root(square, 2 * length_));
    filter[k] = filter[(size - k) % size] = std::conj(chirp_[k]) / static_cast<double>(size);
    square = (square + 2 * k + 1) % (2 * length_);
  }
  const Value* spectrum = padded_->Transform(filter.data());
  filter_spectrum_.assign(spectrum, spectrum + size);
}

Value* FftPlan::Transform(Value* work) const {
  return padded_ == nullptr ? RunPasses(work, work + length_) : Convolve(work);
}

Value* FftPlan::RunPasses(Value* from, Value* to) const {
  int64_t stride = 1;
  for (const int radix : radices_) {
    const auto run = radix == 4 ? RunRadix4 : radix == 2 ? RunRadix2 : RunOddRadix;
    run({radix, length_ / stride / radix, stride, roots_.data()}, from, to);
    stride *= radix;
    std::swap(from, to);
  }
  return from;
}

Value* FftPlan::Convolve(Value* work) const {
  const int64_t size = padded_->length();
  for (int64_t k = 0; k < length_; ++k) work[k] = Times(work[k], chirp_[k]);
  std::fill(work + length_, work + size, 0);
  const Value* spectrum = padded_->Transform(work);
  // The inverse transform is the forward one between two conjugations.
  for (int64_t k = 0; k < size; ++k) work[k] = std::conj(Times(spectrum[k], filter_spectrum_[k]));
  Value* result = padded_->Transform(work);
  for (int64_t k = 0; k < length_; ++k) result[k] = Times(std::conj(result[k]), chirp_[k]);
  return result;
}

}  // namespace headrace
