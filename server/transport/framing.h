// Messages as a stream of bytes. The stream may be cut anywhere, so a tensor's size is not bound by
// a transport's message limit. All tasks of a cluster run the same release on little-endian
// processors, so numbers travel as they lie in memory. A frame is:
//
//   A Head, with the fields of fixed size.
//   The rest of the header: the iterations, the error text, the details, and for each tensor its
//     dtype followed by its shape or, unless the dtype is plain, by all of it as a TensorProto.
//   The elements of each tensor whose dtype is plain.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/strings/cord.h"
#include "server/transport/message.h"

namespace headrace {

// The cord shares the elements of large tensors. Throws if a tensor cannot be encoded.
absl::Cord EncodeMessage(const Message& message);

// If a method throws, the stream is beyond repair.
class MessageDecoder {
 public:
  using Deliver = absl::FunctionRef<void(Message)>;

  // Copies elements straight into their tensors, and calls `deliver` for each message that the
  // bytes complete.
  void Consume(std::string_view bytes, Deliver deliver);

  // Where the next bytes belong if they are a tensor's elements; else empty. A caller may put some
  // there itself, and then says how many.
  std::span<char> Destination();
  void Advance(size_t count, Deliver deliver);

 private:
  // Each returns whether its part is complete.
  bool ReadHeader(std::string_view& bytes);
  bool ReadElements(std::string_view& bytes);
  void ParseHeader(std::string_view bytes);

  std::string header_;  // Only one that came in pieces.
  bool has_header_ = false;
  Message message_;
  size_t tensor_ = 0;  // The one being filled.
  size_t filled_ = 0;
  size_t to_drop_ = 0;  // The elements of a message that has lost its tensors.
};

}  // namespace headrace
