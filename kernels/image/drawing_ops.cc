// Draws the outlines of boxes on images, as detection models do for their summaries.
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "kernels/core/op_table.h"
#include "kernels/image/families.h"

namespace headrace {
namespace {

// Boxes take these RGBA colours in turn, unless the op has its own. On grey they are all white.
Tensor UsualColors(int64_t depth) {
  if (depth == 1) return Tensor::Vector<float>({1}).Reshaped({1, 1});
  constexpr std::array<std::array<float, 3>, 10> kColors = {{{1, 1, 0},
                                                             {0, 0, 1},
                                                             {1, 0, 0},
                                                             {0, 1, 0},
                                                             {0.5, 0, 0.5},
                                                             {0.5, 0.5, 0},
                                                             {0.5, 0, 0},
                                                             {0, 0, 0.5},
                                                             {0, 1, 1},
                                                             {1, 0, 1}}};
  std::vector<float> values;
  for (const auto& [red, green, blue] : kColors) values.insert(values.end(), {red, green, blue, 1});
  return Tensor::Vector(values).Reshaped({kColors.size(), 4});
}

Tensor ColorsOf(const Call& c, int64_t depth) {
  if (c.num_inputs() < 3) return UsualColors(depth);
  const Shape& shape = c.input(2).RequireRank(2, "colors");
  Require(shape.dim(1) >= depth, "colors has shape ", shape, " but the images have ", depth,
          " channels");
  return shape.dim(0) == 0 ? UsualColors(depth) : c.input(2);
}

// The pixel at a fraction of a side. All that are off the image become -1 or `size`.
int64_t PixelAt(float fraction, int64_t size) {
  const double pixel = fraction * static_cast<float>(size - 1);
  return static_cast<int64_t>(std::fmin(std::fmax(pixel, -1), static_cast<double>(size)));
}

void Draw(Call& c) {
  const Shape& shape = c.input(0).RequireRank(4, "images");
  const Shape& boxes = c.input(1).RequireRank(3, "boxes");
  const int64_t height = shape.dim(1), width = shape.dim(2), depth = shape.dim(3);
  Require(boxes.dim(0) == shape.dim(0) && boxes.dim(2) == 4, "boxes must have shape [",
          shape.dim(0), ",?,4] but has ", boxes);
  Require(depth == 1 || depth == 3 || depth == 4, "The images must have 1, 3 or 4 channels, not ",
          depth);
  const Tensor colors = ColorsOf(c, depth);
  const std::span<float> canvas = c.output<float>(0);
  std::ranges::copy(c.input<float>(0), canvas.begin());
  if (canvas.empty()) return;
  for (int64_t i = 0; i < boxes.Product(0, 2); ++i) {
    c.context().cancellation->ThrowIfCancelled();
    const std::span<const float> box = c.input<float>(1).subspan(4 * i, 4);
    const int64_t top = PixelAt(box[0], height), left = PixelAt(box[1], width);
    const int64_t bottom = PixelAt(box[2], height), right = PixelAt(box[3], width);
    if (top > bottom || left > right) continue;
    const float* color = colors.raw<float>() + i % boxes.dim(1) % colors.dim(0) * colors.dim(1);
    const auto paint = [&](int64_t row, int64_t column) {
      if (row < 0 || row >= height || column < 0 || column >= width) return;
      std::copy_n(color, depth,
                  &canvas[((i / boxes.dim(1) * height + row) * width + column) * depth]);
    };
    for (int64_t row = top; row <= bottom; ++row) {
      for (const int64_t column : {left, right}) paint(row, column);
    }
    for (int64_t column = left; column <= right; ++column) {
      for (const int64_t row : {top, bottom}) paint(row, column);
    }
  }
}

}  // namespace

void DefineDrawingOps(OpTable& ops) {
  for (const char* head : {"DrawBoundingBoxes(images: T, boxes: float)",
                           "DrawBoundingBoxesV2(images: T, boxes: float, colors: float)"}) {
    ops.Define(absl::StrCat(head, " -> (output: T); T: {float, half} = float"))
        .Shape(kLikeInput)
        .Float16ViaFloat()
        .CpuFor<float>(Draw);
  }
}

}  // namespace headrace
