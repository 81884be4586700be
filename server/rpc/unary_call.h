#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "kernels/core/cancellation.h"

namespace google::protobuf::io {
class CodedInputStream;
}  // namespace google::protobuf::io

namespace headrace {

// Makes text fit for a proto3 string or a gRPC status: valid UTF-8, and at most about `limit`
// bytes. What is cut comes from the middle, since the end names the node.
std::string ClientText(std::string_view text, size_t limit);

// One unary call in progress, however it came. It lives until Reply or Fail is called, exactly
// once, on any thread.
class UnaryCall {
 public:
  using Reader = absl::FunctionRef<void(google::protobuf::io::CodedInputStream&)>;

  // Cancelled if the client gives up or goes away.
  const std::shared_ptr<CancellationToken>& cancellation() const { return cancellation_; }

  // Calls `read` with a stream that is limited to the request, whose bytes are then freed.
  virtual void ReadRequest(Reader read) = 0;

  virtual void Reply(absl::Cord response) = 0;
  virtual void Fail(const absl::Status& status) = 0;

 protected:
  ~UnaryCall() = default;

 private:
  const std::shared_ptr<CancellationToken> cancellation_ = std::make_shared<CancellationToken>();
};

}  // namespace headrace
