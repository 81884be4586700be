// Inside the library, failures are thrown, as in kernels/core. These two cross that border.
#pragma once

#include <type_traits>
#include <utility>

#include "absl/status/statusor.h"
#include "kernels/core/error.h"

namespace headrace::client {

// What `body` returns, or what it throws.
template <typename Body>
absl::StatusOr<std::invoke_result_t<Body>> Guard(Body body) {
  try {
    return body();
  } catch (const std::exception&) {
    return CurrentExceptionStatus();
  }
}

template <typename T>
T ValueOrThrow(absl::StatusOr<T> result) {
  ThrowIfError(result.status());
  return *std::move(result);
}

}  // namespace headrace::client
