#include "server/cli/feed_value.h"

#include <unistd.h>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "client/cpp/guard.h"
#include "client/cpp/tensors.h"
#include "nlohmann/json.hpp"
#include "server/cli/npy.h"

namespace headrace {
namespace {

using nlohmann::json;

Tensor Convert(const Tensor& tensor, DType dtype) {
  if (dtype == DType::kInvalid) return tensor;
  // NumPy has no quantized types, and holds their values as integers.
  if (Name(dtype).starts_with('q') && tensor.dtype() != dtype) {
    return Convert(tensor, StorageType(dtype)).Bitcast(dtype, tensor.shape());
  }
  return client::ValueOrThrow(client::ConvertTensor(tensor, dtype));
}

Tensor ScalarOf(const json& value) {
  if (value.is_string()) return Tensor::Scalar(value.get<std::string>());
  if (value.is_boolean()) return Tensor::Scalar(value.get<bool>());
  if (value.is_number_unsigned()) return Tensor::Scalar(value.get<uint64_t>());
  if (value.is_number_integer()) return Tensor::Scalar(value.get<int64_t>());
  Require(!value.is_array(), "Its lists are not all equally deep");
  Require(value.is_number(), "It holds something that is not a number, boolean or string");
  return Tensor::Scalar(value.get<double>());
}

void Fill(const json& value, int axis, Tensor& tensor, int64_t& position) {
  if (axis == tensor.rank()) {
    return CopyElements(Convert(ScalarOf(value), tensor.dtype()), 0, tensor, position++, 1);
  }
  Require(value.is_array() && value.size() == tensor.dim(axis),
          "Its lists are not all equally long");
  for (const json& item : value) Fill(item, axis + 1, tensor, position);
}

Tensor FromJson(const json& value, DType dtype) {
  Require(dtype != DType::kInvalid, "Its dtype is unknown, so the value must be a .npy file");
  Shape shape;
  for (const json* list = &value; list->is_array(); list = &list->front()) {
    shape.Append(static_cast<int64_t>(list->size()));
    if (list->empty()) break;
  }
  Tensor tensor(dtype, shape);
  int64_t position = 0;
  Fill(value, 0, tensor, position);
  return tensor;
}

}  // namespace

Tensor ReadFeedValue(const std::string& text, DType dtype) {
  if (absl::EndsWithIgnoreCase(text, ".npy")) return Convert(ReadNpy(text), dtype);
  if (dtype == DType::kString && !text.starts_with('[') && !text.starts_with('"')) {
    return Tensor::Scalar(text);
  }
  const json value = json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!value.is_discarded()) return FromJson(value, dtype);
  // What JSON cannot spell: .5, nan, True, and files with other names.
  if (double number = 0; absl::SimpleAtod(text, &number)) return FromJson(number, dtype);
  if (text == "True" || text == "False") return FromJson(text == "True", dtype);
  Require(access(text.c_str(), F_OK) == 0, "'", text,
          "' is neither a file nor a value in JSON, such as 3, true, [[1, 2.5]] or [\"a\"]");
  return Convert(ReadNpy(text), dtype);
}

}  // namespace headrace
