// Messages as a stream of bytes, for any link that carries one. protos/peer.proto has the format.
// The stream may be cut anywhere, so a tensor's size is not bound by a transport's message limit.
#pragma once

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/strings/cord.h"
#include "server/transport/message.h"

namespace headrace {

// The cord shares the elements of large tensors. Throws if a tensor cannot be encoded.
absl::Cord EncodeMessage(const Message& message);

class MessageDecoder {
 public:
  // Copies elements straight into their tensors, and calls `deliver` for each message that the
  // bytes complete. If it throws, the stream is beyond repair.
  void Consume(std::string_view bytes, absl::FunctionRef<void(Message)> deliver);

 private:
  // Each returns whether its part is complete.
  bool ReadHeader(std::string_view& bytes);
  bool ReadElements(std::string_view& bytes);
  void ParseHeader(std::string_view bytes);

  std::string header_;
  bool has_header_ = false;
  Message message_;
  size_t tensor_ = 0;  // The one being filled.
  size_t filled_ = 0;
};

}  // namespace headrace
