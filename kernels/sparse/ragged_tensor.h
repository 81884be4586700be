#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/core/call.h"

namespace headrace {

// Where each row begins among the items one level down, and where the last ends.
using RowSplits = std::vector<int64_t>;

// Throws INVALID_ARGUMENT unless the tensor is a vector that rises from zero.
RowSplits ReadSplits(const Tensor& splits);

// Rows of unequal length, nested to any depth, of the rows of a dense tensor.
struct RaggedTensor {
  // Throws INVALID_ARGUMENT unless the splits and the values fit together.
  static RaggedTensor Read(std::span<const Tensor> nested_splits, Tensor values);

  // How many items a level divides: level 0 has the outermost rows, and the last the values.
  int64_t size(size_t level) const {
    return level < splits.size() ? std::ssize(splits[level]) - 1 : values.dim(0);
  }

  // The given outermost rows, which are not checked.
  RaggedTensor Select(std::vector<int64_t> rows) const;
  // Puts the outermost rows into an array of that shape, which has as many elements.
  void Nest(const Shape& shape);
  // Sets the outputs: first the splits and then the values.
  void Output(Call& call) const;

  std::vector<RowSplits> splits;
  Tensor values;
};

}  // namespace headrace
