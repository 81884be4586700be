// How kernels and graph code report failure: they throw an Error, and the executor or the RPC layer
// turns it back into a status.
#pragma once

#include <exception>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace headrace {

using Code = absl::StatusCode;

class Error : public std::exception {
 public:
  explicit Error(absl::Status status);
  const absl::Status& status() const { return status_; }
  const char* what() const noexcept override { return text_.c_str(); }

 private:
  absl::Status status_;
  std::string text_;
};

[[noreturn]] void Throw(absl::Status status);
[[noreturn]] void Throw(Code code, const std::string& message);

// Throws with the pieces joined as by absl::StrCat. Shapes and dtypes are valid pieces.
template <typename... Pieces>
[[noreturn, gnu::cold, gnu::noinline]] void Fail(Code code, const Pieces&... pieces) {
  Throw(code, absl::StrCat(pieces...));
}

// Throws INVALID_ARGUMENT unless `condition` holds. The pieces are always evaluated but joined only
// on failure, so keep them cheap.
template <typename... Pieces>
inline void Require(bool condition, const Pieces&... pieces) {
  if (!condition) [[unlikely]] {
    Fail(Code::kInvalidArgument, pieces...);
  }
}

inline void ThrowIfError(const absl::Status& status) {
  if (!status.ok()) [[unlikely]] {
    Throw(status);
  }
}

// The exception being handled, as a status. Failed allocations are RESOURCE_EXHAUSTED.
absl::Status CurrentExceptionStatus();

// Runs `body` and returns what it threw, or OK.
absl::Status Catch(absl::FunctionRef<void()> body);

}  // namespace headrace
