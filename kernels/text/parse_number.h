#pragma once

#include <string_view>
#include <type_traits>

#include "absl/strings/numbers.h"

namespace headrace {

// Allows surrounding white space. An integer must be decimal and fit; a float may be hexadecimal,
// "inf" or "nan", and overflows to infinity.
template <typename T>
bool ParseNumber(std::string_view text, T& value) {
  if constexpr (std::is_same_v<T, float>) {
    return absl::SimpleAtof(text, &value);
  } else if constexpr (std::is_same_v<T, double>) {
    return absl::SimpleAtod(text, &value);
  } else {
    return absl::SimpleAtoi(text, &value);
  }
}

}  // namespace headrace
