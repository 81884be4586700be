// Messages that carry large tensors, read with one copy of the elements and written with none.
// Generated code would hold the elements in a string of its own on the way.
#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/strings/cord.h"
#include "kernels/core/tensor.h"

namespace google::protobuf {
class MessageLite;
namespace io {
class CodedInputStream;
}  // namespace io
}  // namespace google::protobuf

namespace headrace {

// Parses the message that runs up to the stream's limit into `rest`, except for the
// length-delimited field `number`: for each of its values, `read` is called with the stream limited
// to that value and must consume it. Throws INVALID_ARGUMENT on malformed bytes.
void ReadMessageExcept(google::protobuf::io::CodedInputStream& in, int number,
                       absl::FunctionRef<void()> read, google::protobuf::MessageLite& rest);

// Reads a TensorProto that runs up to the stream's limit.
Tensor ReadTensor(google::protobuf::io::CodedInputStream& in);

// Appends the elements of a plain tensor. The cord shares them if they are many.
void AppendElements(const Tensor& tensor, absl::Cord& out);
// Appends a length-delimited field.
void AppendField(int number, absl::Cord value, absl::Cord& out);
// The tensor as a serialized TensorProto.
absl::Cord SerializeTensor(const Tensor& tensor);

}  // namespace headrace
