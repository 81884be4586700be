#include "kernels/io/field.h"

#include "absl/strings/numbers.h"

namespace headrace {

bool ParseField(std::string_view text, Tensor& tensor, int64_t index) {
  switch (tensor.dtype()) {
    case DType::kString:
      tensor.mutable_raw<std::string>()[index] = text;
      return true;
    case DType::kInt32:
      return absl::SimpleAtoi(text, tensor.mutable_raw<int32_t>() + index);
    case DType::kInt64:
      return absl::SimpleAtoi(text, tensor.mutable_raw<int64_t>() + index);
    case DType::kFloat:
      return absl::SimpleAtof(text, tensor.mutable_raw<float>() + index);
    case DType::kDouble:
      return absl::SimpleAtod(text, tensor.mutable_raw<double>() + index);
    default:
      Fail(Code::kInvalidArgument, "A ", tensor.dtype(), " cannot be read from text");
  }
}

}  // namespace headrace
