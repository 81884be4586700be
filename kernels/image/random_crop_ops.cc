// Draws a window of an image, with its area and aspect ratio in given ranges, that shows enough of
// some object. Seeds give TensorFlow's windows, which fixes how the sizes are rounded.
#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/image/families.h"
#include "kernels/random/seeding.h"

namespace headrace {
namespace {

struct Window {
  int64_t top, left, bottom, right;

  float Area() const { return static_cast<float>((bottom - top) * (right - left)); }
  float SharedArea(const Window& other) const {
    const Window shared = {std::max(top, other.top), std::max(left, other.left),
                           std::min(bottom, other.bottom), std::min(right, other.right)};
    return shared.top > shared.bottom || shared.left > shared.right ? 0 : shared.Area();
  }
};

struct Range {
  float min, max;
};

Range ReadRange(const Call& c, std::string_view name, float largest) {
  const auto bounds = c.attr<std::vector<float>>(name);
  Require(bounds.size() == 2 &&
              std::ranges::all_of(bounds, [&](float x) { return 0 < x && x <= largest; }),
          name, " must be two numbers in (0, ", largest, "]");
  return {bounds[0], bounds[1]};
}

// Saturates where no image is as large.
int64_t Round(float x) { return std::llrint(std::min(x, 0x1p31F)); }

std::optional<Window> DrawWindow(const Window& image, Range share, float aspect,
                                 PhiloxSampler& sampler) {
  if (image.Area() == 0 || share.min > share.max || aspect <= 0) return std::nullopt;
  const float min_area = share.min * image.right * image.bottom;
  const float max_area = share.max * image.right * image.bottom;
  const auto width_at = [&](int64_t height) { return Round(height * aspect); };
  const auto area_at = [&](int64_t height) {
    return static_cast<float>(height * width_at(height));
  };

  int64_t tallest = Round(std::sqrt(max_area / aspect));
  if (width_at(tallest) > image.right) {
    tallest = static_cast<int64_t>((image.right + 0.4999999) / aspect);
    if (width_at(tallest) > image.right) --tallest;
  }
  tallest = std::min(tallest, image.bottom);
  int64_t height = std::min(Round(std::sqrt(min_area / aspect)), tallest);
  if (height < tallest) height += sampler.Uniform(tallest - height + 1);
  if (area_at(height) < min_area) ++height;
  if (area_at(height) > max_area) --height;

  const int64_t width = width_at(height);
  if (area_at(height) < min_area || area_at(height) > max_area || std::min(height, width) <= 0 ||
      height > image.bottom || width > image.right) {
    return std::nullopt;
  }
  const int64_t top = height < image.bottom ? sampler.Uniform(image.bottom - height) : 0;
  const int64_t left = width < image.right ? sampler.Uniform(image.right - width) : 0;
  return Window{top, left, top + height, left + width};
}

std::vector<Window> ReadObjects(const Call& c, const Window& image) {
  Require(c.input(1).RequireRank(3, "bounding_boxes").dim(2) == 4, "A box must have 4 coordinates");
  const std::span<const float> edges = c.input<float>(1);
  if (edges.empty()) {
    Require(c.attr<bool>("use_image_if_no_bounding_boxes"),
            "There are no boxes, and use_image_if_no_bounding_boxes is false");
    return {image};
  }
  const auto pixel = [&](size_t i, int64_t size) {
    Require(0 <= edges[i] && edges[i] <= 1, "A box's coordinate is ", edges[i], ", not in [0, 1]");
    return static_cast<int64_t>(edges[i] * size);
  };
  std::vector<Window> objects;
  for (size_t i = 0; i < edges.size(); i += 4) {
    objects.push_back({pixel(i, image.bottom), pixel(i + 1, image.right),
                       pixel(i + 2, image.bottom), pixel(i + 3, image.right)});
  }
  return objects;
}

// Falls back on the whole image.
Window ChooseWindow(const Call& c, const Window& image, PhiloxSampler sampler) {
  const Range aspects = ReadRange(c, "aspect_ratio_range", std::numeric_limits<float>::max());
  const Range share = ReadRange(c, "area_range", 1);
  const float coverage =
      c.num_inputs() > 2 ? c.Scalar<float>(2) : c.attr<float>("min_object_covered");
  Require(coverage >= 0, "min_object_covered must not be negative, but is ", coverage);
  const int64_t attempts = c.attr<int64_t>("max_attempts");
  Require(attempts > 0, "max_attempts must be positive, not ", attempts);
  const std::vector<Window> objects = ReadObjects(c, image);
  for (int64_t attempt = 0; attempt < attempts; ++attempt) {
    c.context().cancellation->ThrowIfCancelled();
    const float aspect = sampler.NextFloat() * (aspects.max - aspects.min) + aspects.min;
    const std::optional<Window> window = DrawWindow(image, share, aspect, sampler);
    if (window && std::ranges::any_of(objects, [&](const Window& object) {
          return object.Area() >= 1 && window->SharedArea(object) / object.Area() >= coverage;
        })) {
      return *window;
    }
  }
  return image;
}

void AllocateWindow(Call& c) {
  Require(c.input(0).shape() == Shape{3}, "image_size must have shape [3], not ",
          c.input(0).shape());
  c.Allocate(0, {3});
  c.Allocate(1, {3});
  c.Allocate(2, {1, 1, 4});
}

void SampleWindow(Call& c, const Philox& generator) {
  const std::vector<int64_t> size = c.input(0).ToInts();
  const auto [least, most] = std::minmax(size[0], size[1]);
  Require(0 <= least && most < std::numeric_limits<int32_t>::max(), "An image cannot be ", size[0],
          " by ", size[1]);
  const Window w = ChooseWindow(c, {0, 0, size[0], size[1]}, PhiloxSampler(generator));
  Dispatch<SignedInts, uint8_t>(c.output_type(0), [&]<typename T>() {
    std::ranges::copy(std::array<int64_t, 3>{w.top, w.left, 0}, c.output<T>(0).begin());
    std::ranges::copy(std::array<int64_t, 3>{w.bottom - w.top, w.right - w.left, -1},
                      c.output<T>(1).begin());
  });
  const auto height = static_cast<float>(size[0]), width = static_cast<float>(size[1]);
  std::ranges::copy(std::array{w.top / height, w.left / width, w.bottom / height, w.right / width},
                    c.output<float>(2).begin());
}

void SampleWindowFromStream(Call& c, SharedPhilox& stream) {
  SampleWindow(c, stream.ReserveBlocks(c.attr<int64_t>("max_attempts")));
}

OpBuilder DefineSampler(OpTable& ops, std::string_view name, std::string_view inputs,
                        std::string_view attrs) {
  return ops
      .Define(absl::StrCat(
          name, "(image_size: T, bounding_boxes: float", inputs,
          ") -> (begin: T, size: T, bboxes: float); T: {index, uint8, int8, int16};", attrs,
          "; aspect_ratio_range: list(float) = [0.75, 1.33];"
          "area_range: list(float) = [0.05, 1.0]; max_attempts: int = 100;"
          "use_image_if_no_bounding_boxes: bool = false"))
      .Shape(AllocateWindow);
}

}  // namespace

void DefineRandomCropOps(OpTable& ops) {
  DefineSampler(ops, "SampleDistortedBoundingBox", "",
                "seed: int = 0; seed2: int = 0; min_object_covered: float = 0.1")
      .Stateful()
      .CpuClass<SeededKernel<SampleWindowFromStream>>();
  DefineSampler(ops, "SampleDistortedBoundingBoxV2", ", min_object_covered: float",
                "seed: int = 0; seed2: int = 0")
      .Stateful()
      .CpuClass<SeededKernel<SampleWindowFromStream>>();
  DefineSampler(ops, "StatelessSampleDistortedBoundingBox",
                ", min_object_covered: float, seed: Tseed", "Tseed: {index}")
      .Cpu([](Call& c) { SampleWindow(c, PhiloxFromSeed(c.input(3))); });
}

}  // namespace headrace
