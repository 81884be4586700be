#pragma once

#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "kernels/core/cancellation.h"

namespace google::protobuf::io {
class CodedInputStream;
class ZeroCopyInputStream;
}  // namespace google::protobuf::io

namespace headrace {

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
  // For ReadRequest.
  static void Read(google::protobuf::io::ZeroCopyInputStream& source, size_t size, Reader read);

 private:
  const std::shared_ptr<CancellationToken> cancellation_ = std::make_shared<CancellationToken>();
};

}  // namespace headrace
