#pragma once

#include <string>
#include <string_view>

#include "client/cpp/guard.h"
#include "client/cpp/headrace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace headrace::client {

// For a status or a StatusOr.
template <typename Result>
testing::AssertionResult Fails(const Result& result, Code code, std::string_view clue) {
  absl::Status status;
  if constexpr (std::is_same_v<Result, absl::Status>) {
    status = result;
  } else {
    status = result.status();
  }
  if (status.code() == code && status.message().find(clue) != std::string_view::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "the status is " << status.ToString();
}

// A GraphDef in text form, as bytes.
std::string GraphDefOf(const std::string& text);

// Counts "i" from 0 up to the fed "n" in the frame "loop", and gives the count as "exit".
std::string CountingLoop();

}  // namespace headrace::client
