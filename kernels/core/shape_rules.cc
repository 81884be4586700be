#include "kernels/core/shape_rules.h"

#include "kernels/core/call.h"

namespace headrace {
namespace {

void LikeInput(Call& c) { c.Allocate(0, c.input(0).shape()); }

void Elementwise(Call& c) { c.AllocateReusing(0, c.input(0).shape(), {0}); }

void Scalars(Call& c) {
  for (int i = 0; i < c.num_outputs(); ++i) c.Allocate(i, {});
}

}  // namespace

constexpr ShapeRule kLikeInput = {"same", LikeInput};
constexpr ShapeRule kElementwise = {"same", Elementwise};
constexpr ShapeRule kScalars = {"scalar", Scalars};

}  // namespace headrace
