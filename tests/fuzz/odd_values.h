// Tensors and attrs that are nearly right.
#pragma once

#include <optional>

#include "kernels/core/signature.h"
#include "tests/fuzz/engine.h"

namespace headrace {

// What the values of related calls mostly agree on, so that they get past the first checks.
struct Theme {
  explicit Theme(Dice& dice);

  DType dtype;
  Shape shape;
  int64_t count;  // Of each list.
};

// A likely value for the input of that name.
Tensor LikelyTensor(DType dtype, std::string_view name, const Theme& theme, Dice& dice);
AttrValue LikelyAttr(const AttrDef& def, const Theme& theme, Dice& dice);

Tensor OddTensor(const Tensor& usual, Dice& dice);
AttrValue OddAttr(const AttrDef& def, const AttrValue& usual, Dice& dice);

// The elements, repeated or cut to fit. Throws if that would make a large tensor.
Tensor Refilled(const Tensor& from, DType dtype, const Shape& shape);

}  // namespace headrace
