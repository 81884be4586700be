#pragma once

#include <complex>
#include <cstdint>
#include <memory>
#include <vector>

namespace headrace {

// The discrete Fourier transform of one length, in O(n log n) whatever its factors. Immutable, so
// threads may share one.
class FftPlan {
 public:
  using Value = std::complex<double>;

  // `length` must be positive.
  explicit FftPlan(int64_t length);

  int64_t length() const { return length_; }
  // How many values Transform's `work` must hold.
  int64_t work_size() const { return padded_ == nullptr ? 2 * length_ : padded_->work_size(); }

  // Takes the forward transform of the first length() values of `work`, and returns where in `work`
  // it lies.
  Value* Transform(Value* work) const;

 private:
  void PrepareConvolution();
  Value* RunPasses(Value* from, Value* to) const;
  Value* Convolve(Value* work) const;

  const int64_t length_;

  // A length with small factors takes a Stockham pass for each.
  std::vector<int> radices_;
  std::vector<Value> roots_;  // exp(-2 pi i k / length)

  // Any other is Bluestein's convolution, by transforms whose length is a power of two.
  std::unique_ptr<FftPlan> padded_;
  std::vector<Value> chirp_;
  std::vector<Value> filter_spectrum_;
};

}  // namespace headrace
