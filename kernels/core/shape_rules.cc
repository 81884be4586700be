#include "kernels/core/shape_rules.h"

#include "kernels/core/call.h"

namespace headrace {

constinit const ShapeRule kLikeInput = {"same", [](Call& c) { c.Allocate(0, c.input(0).shape()); }};

constinit const ShapeRule kElementwise = {
    "same", [](Call& c) { c.AllocateReusing(0, c.input(0).shape(), {0}); }};

constinit const ShapeRule kScalars = {"scalar", [](Call& c) {
                                        for (int i = 0; i < c.num_outputs(); ++i) c.Allocate(i, {});
                                      }};

}  // namespace headrace
