#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace headrace {

// How to reach one session on one task.
struct Route {
  // Says which task a lost connection or a failed call was about.
  absl::Status Explain(const absl::Status& failure) const {
    return {failure.code(), absl::StrCat("The task ", name, " at ", address,
                                         " cannot be used: ", failure.message())};
  }
  // The name of that task, or "" for a status that Explain has not made.
  static std::string_view TaskBlamedBy(const absl::Status& status) {
    std::string_view text = status.message();
    if (!absl::ConsumePrefix(&text, "The task ") || !text.starts_with('/')) return "";
    const size_t end = std::min(text.find(' '), text.size());
    return text.substr(end).starts_with(" at ") ? text.substr(0, end) : "";
  }

  std::string name;
  std::string address;
  uint64_t incarnation = 0;
  uint64_t session = 0;
};

}  // namespace headrace
