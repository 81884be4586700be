// Tensors, shapes and dtypes to and from protobuf. Decoding distrusts its input and throws
// INVALID_ARGUMENT.
#pragma once

#include "kernels/core/tensor.h"

namespace headrace {
namespace pb {
class TensorProto;
class TensorShapeProto;
}  // namespace pb

// Takes a pb::DataType. A ref type gives its base type.
DType DecodeDType(int number);

PartialShape DecodeShape(const pb::TensorShapeProto& proto);
void EncodeShape(const PartialShape& shape, pb::TensorShapeProto& proto);

Tensor DecodeTensor(const pb::TensorProto& proto);
// Plain elements go into tensor_content, and the others into their lists.
void EncodeTensor(const Tensor& tensor, pb::TensorProto& proto);
// The dtype and shape alone, for callers that carry the elements themselves.
void EncodeTensorHeader(const Tensor& tensor, pb::TensorProto& proto);

// Makes every element of a bool tensor 0 or 1 after its bytes were filled in from outside.
void NormalizeBools(Tensor& tensor);

}  // namespace headrace
