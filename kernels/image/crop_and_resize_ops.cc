// Cuts boxes out of images and resamples them to one size. A box is [y1, x1, y2, x2], where 0 and 1
// are the centres of the first and the last pixel.
#include <algorithm>
#include <cmath>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/image/families.h"
#include "kernels/image/resample.h"
#include "kernels/math/cast.h"

namespace headrace {
namespace {

// Where one row or column of a crop lies in its image.
struct Sample {
  bool inside = false;
  int64_t first = 0, second = 0;  // Offsets of the neighbours, in elements.
  float fraction = 0;
  float progress = 0;  // From 0 at one edge of the box to 1 at the other.
};

std::vector<Sample> SampleAxis(float begin, float end, int64_t size, int64_t stride, int64_t count,
                               bool nearest) {
  const auto last = static_cast<float>(size - 1), gaps = static_cast<float>(count - 1);
  const auto offset = [&](float pixel) {
    return std::min(static_cast<int64_t>(pixel), size - 1) * stride;
  };
  std::vector<Sample> samples(count);
  for (int64_t i = 0; i < count; ++i) {
    float position =
        count > 1 ? begin * last + i * ((end - begin) * last / gaps) : (begin + end) / 2 * last;
    if (!(0 <= position && position <= last)) continue;
    if (nearest) position = std::round(position);
    samples[i] = {true, offset(std::floor(position)), offset(std::ceil(position)),
                  position - std::floor(position), count > 1 ? i / gaps : 0.5F};
  }
  return samples;
}

// The boxes of a call, in the inputs from `first` on, and the shapes that they lie between.
class Crops {
 public:
  Crops(const Call& c, int first, const Shape& images, const Shape& crops)
      : boxes_(c.input<float>(first)),
        owners_(c.input<int32_t>(first + 1)),
        images_(images),
        crops_(crops),
        nearest_(c.attr<std::string>("method") == "nearest") {
    for (const int32_t owner : owners_) {
      if (owner < 0 || owner >= images.dim(0)) {
        Fail(Code::kOutOfRange, "The box index ", owner, " is not in [0, ", images.dim(0), ")");
      }
    }
  }

  int64_t size() const { return crops_.num_elements() == 0 ? 0 : crops_.dim(0); }
  int64_t cost() const { return 10 * crops_.Product(1, 4); }

  // Calls visit(y, x, offset of the image, offset of the crop's pixel) for each pixel of a crop
  // that lies inside its image.
  template <typename Visit>
  void ForEachPixel(int64_t crop, Visit visit) const {
    const float* box = &boxes_[4 * crop];
    const int64_t channels = images_.dim(3), image = owners_[crop] * images_.Product(1, 4);
    const std::vector<Sample> rows =
        SampleAxis(box[0], box[2], images_.dim(1), images_.Product(2, 4), crops_.dim(1), nearest_);
    const std::vector<Sample> columns =
        SampleAxis(box[1], box[3], images_.dim(2), channels, crops_.dim(2), nearest_);
    int64_t pixel = crop * crops_.Product(1, 4);
    for (const Sample& y : rows) {
      for (const Sample& x : columns) {
        if (y.inside && x.inside) visit(y, x, image, pixel);
        pixel += channels;
      }
    }
  }

 private:
  const std::span<const float> boxes_;
  const std::span<const int32_t> owners_;
  const Shape images_, crops_;
  const bool nearest_;
};

// Checks the boxes and their indices, which are the inputs from `first` on.
int64_t CountBoxes(const Call& c, int first) {
  const Tensor &boxes = c.input(first), &owners = c.input(first + 1);
  if (boxes.num_elements() == 0 && owners.num_elements() == 0) return 0;
  const int64_t count = owners.RequireRank(1, "box_ind").dim(0);
  Require(boxes.shape() == Shape{count, 4}, "boxes must have shape [", count, ",4], not ",
          boxes.shape());
  return count;
}

void CheckGradient(const Call& c, int64_t boxes, const Shape& images) {
  const Shape& gradient = RequireImages(c.input(0), "grads");
  Require(gradient.dim(0) == boxes && gradient.dim(3) == images.dim(3), "grads of shape ", gradient,
          " do not suit ", boxes, " boxes in images of shape ", images);
}

void AllocateCrops(Call& c) {
  const int64_t channels = RequireImages(c.input(0), "image").dim(3);
  c.Allocate(0, ImagesOfSize(CountBoxes(c, 1), c.input(3), channels));
}

void AllocateImageGradient(Call& c) {
  Require(c.input(3).shape() == Shape{4}, "image_size must have shape [4], not ",
          c.input(3).shape());
  const Shape images(c.input(3).ToInts());
  CheckGradient(c, CountBoxes(c, 1), images);
  RequireImages(c.Allocate(0, images), "the images");
}

void AllocateBoxGradient(Call& c) {
  const int64_t boxes = CountBoxes(c, 2);
  CheckGradient(c, boxes, RequireImages(c.input(1), "image"));
  c.Allocate(0, {boxes, 4});
}

float Mix(float a, float b, float fraction) { return a + (b - a) * fraction; }

void CropAndResize(Call& c) {
  const Crops crops(c, 1, c.input(0).shape(), c.output(0).shape());
  for (const float edge : c.input<float>(1)) Require(std::isfinite(edge), "A box is not finite");
  const Tensor images = CastTo(c, c.input(0), DType::kFloat);
  const int64_t channels = images.dim(3);
  const std::span<float> out = c.output<float>(0);
  std::ranges::fill(out, c.attr<float>("extrapolation_value"));
  const bool nearest = c.attr<std::string>("method") == "nearest";
  const auto interpolate = [&](const Sample& y, const Sample& x, int64_t image, int64_t pixel) {
    const float* top = images.raw<float>() + image + y.first;
    const float* bottom = images.raw<float>() + image + y.second;
    for (int64_t k = 0; k < channels; ++k) {
      out[pixel + k] =
          nearest ? top[x.first + k]
                  : Mix(Mix(top[x.first + k], top[x.second + k], x.fraction),
                        Mix(bottom[x.first + k], bottom[x.second + k], x.fraction), y.fraction);
    }
  };
  c.ParallelFor(crops.size(), crops.cost(), [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) crops.ForEachPixel(i, interpolate);
  });
}

// Boxes may overlap, so one thread adds them all up, in a repeatable order.
void ImageGradient(Call& c) {
  const Crops crops(c, 1, c.output(0).shape(), c.input(0).shape());
  Tensor sums = Tensor::Zeros(DType::kFloat, c.output(0).shape());
  const int64_t channels = sums.dim(3);
  const std::span<const float> gradient = c.input<float>(0);
  for (int64_t i = 0; i < crops.size(); ++i) {
    crops.ForEachPixel(i, [&](const Sample& y, const Sample& x, int64_t image, int64_t pixel) {
      const auto spread = [&](int64_t offset, float weight) {
        float* out = sums.mutable_raw<float>() + image + offset;
        for (int64_t k = 0; k < channels; ++k) out[k] += weight * gradient[pixel + k];
      };
      spread(y.first + x.first, (1 - y.fraction) * (1 - x.fraction));
      spread(y.first + x.second, (1 - y.fraction) * x.fraction);
      spread(y.second + x.first, y.fraction * (1 - x.fraction));
      spread(y.second + x.second, y.fraction * x.fraction);
    });
  }
  c.set_output(0, CastTo(c, sums, c.output_type(0)));
}

void BoxGradient(Call& c) {
  const Crops crops(c, 2, c.input(1).shape(), c.input(0).shape());
  const Tensor images = CastTo(c, c.input(1), DType::kFloat);
  const std::span<const float> gradient = c.input<float>(0);
  const auto height = static_cast<float>(images.dim(1) - 1);
  const auto width = static_cast<float>(images.dim(2) - 1);
  const int64_t channels = images.dim(3);
  std::ranges::fill(c.output<float>(0), 0);
  c.ParallelFor(crops.size(), crops.cost(), [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      float* box = &c.output<float>(0)[4 * i];
      crops.ForEachPixel(i, [&](const Sample& y, const Sample& x, int64_t image, int64_t pixel) {
        float down = 0, across = 0;
        for (int64_t k = 0; k < channels; ++k) {
          const float* plane = images.raw<float>() + image + k;
          const float a = plane[y.first + x.first], b = plane[y.first + x.second];
          const float d = plane[y.second + x.first], e = plane[y.second + x.second];
          down += gradient[pixel + k] * Mix(d - a, e - b, x.fraction);
          across += gradient[pixel + k] * Mix(b - a, e - d, y.fraction);
        }
        box[0] += down * height * (1 - y.progress);
        box[1] += across * width * (1 - x.progress);
        box[2] += down * height * y.progress;
        box[3] += across * width * x.progress;
      });
    }
  });
}

}  // namespace

void DefineCropAndResizeOps(OpTable& ops) {
  ops.Define(
         "CropAndResize(image: T, boxes: float, box_ind: int32, crop_size: int32) -> (crops: "
         "float);"
         "T: {index, uint8, uint16, int8, int16, half, float, double};"
         "method: {'bilinear', 'nearest'} = 'bilinear'; extrapolation_value: float = 0.0")
      .Shape(AllocateCrops)
      .Heavy()
      .Cpu(CropAndResize);
  ops.Define(
         "CropAndResizeGradImage(grads: float, boxes: float, box_ind: int32, image_size: int32) -> "
         "(output: T); T: {float, half, double}; method: {'bilinear', 'nearest'} = 'bilinear'")
      .Shape(AllocateImageGradient)
      .Heavy()
      .Cpu(ImageGradient);
  ops.Define(
         "CropAndResizeGradBoxes(grads: float, image: T, boxes: float, box_ind: int32) -> "
         "(output: float); T: {index, uint8, uint16, int8, int16, half, float, double};"
         "method: {'bilinear'} = 'bilinear'")
      .Shape(AllocateBoxGradient)
      .Cpu(BoxGradient);
}

}  // namespace headrace
