#pragma once

#include <span>

#include "kernels/core/tensor.h"

namespace headrace {

// A variant that holds tensors, which may hold such variants in turn. Destroying or encoding one
// recurses, so a loop must not be able to nest them without end.
class NestingValue : public VariantValue {
 public:
  // To be called with whatever is put in. Throws INVALID_ARGUMENT if that nests too deeply.
  void NoteContents(std::span<const Tensor> contents);

 private:
  int depth_ = 0;  // At least the number of levels below this one.
};

}  // namespace headrace
