#include "kernels/list/nesting.h"

namespace headrace {

void NestingValue::NoteContents(std::span<const Tensor> contents) {
  constexpr int kMaxDepth = 100;
  for (const Tensor& tensor : contents) {
    if (tensor.dtype() != DType::kVariant) continue;
    for (const Variant& element : tensor.flat<Variant>()) {
      const auto* inner = dynamic_cast<const NestingValue*>(element.get());
      if (inner != nullptr) depth_ = std::max(depth_, inner->depth_ + 1);
    }
  }
  Require(depth_ <= kMaxDepth, "Lists and optionals may be nested at most ", kMaxDepth, " deep");
}

}  // namespace headrace
