// Resampling of images [batch, height, width, channels] by a filter that treats rows and columns
// apart. Such a filter is a pair of sparse matrices, and its gradient is their transposes.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "kernels/core/call.h"

namespace headrace {

// The dtypes of the images that the resizing ops take, for their signatures.
inline constexpr std::string_view kPixelTypes = "T: {floats, index, int8, uint8, int16, uint16}";

// The weights with which the pixels along one axis make up those of the result.
class AxisFilter {
 public:
  struct Tap {
    int64_t index;
    float weight;
  };

  // Adds a tap to the result's next pixel, which EndPixel completes.
  void Add(int64_t index, float weight) { taps_.push_back({index, weight}); }
  // Scales that pixel's weights to a sum of 1, or drops them if they have none to speak of.
  void Normalize();
  void EndPixel() { starts_.push_back(taps_.size()); }

  int64_t size() const { return std::ssize(starts_) - 1; }
  std::span<const Tap> operator[](int64_t pixel) const {
    return {taps_.data() + starts_[pixel], taps_.data() + starts_[pixel + 1]};
  }

  // `source_size` must exceed every index.
  AxisFilter Transposed(int64_t source_size) const;

 private:
  std::vector<Tap> taps_;
  std::vector<size_t> starts_ = {0};
};

// Throws unless this is a batch of images that have pixels.
const Shape& RequireImages(const Tensor& images, std::string_view what);
// A batch of `count` images whose height and width the vector `size` gives. Throws unless they are
// positive.
Shape ImagesOfSize(int64_t count, const Tensor& size, int64_t channels);

// Shape rules: for the images in input 0 at the size in input 1, and for a gradient in input 0
// taken back to the size of the images in input 1.
void AllocateResized(Call& c);
void AllocateResizeGradient(Call& c);

// The filter that takes axis 1 or 2 of an image from one size to another.
using FilterMaker = AxisFilter (*)(const Call& c, int axis, int64_t from, int64_t to);

// Both compute output 0 from input 0, in float.
void Resample(Call& c, FilterMaker make_filter);
void ResampleGradient(Call& c, FilterMaker make_filter);

}  // namespace headrace
