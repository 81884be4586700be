#include "server/graph/device_name.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "kernels/core/error.h"

namespace headrace {
namespace {

bool ParseNumber(std::string_view text, std::optional<int>& field) {
  if (text == "*") return true;
  return std::ranges::all_of(text, absl::ascii_isdigit) && absl::SimpleAtoi(text, &field.emplace());
}

bool ParseWord(std::string_view text, std::optional<std::string>& field) {
  if (text != "*") field = text;
  return text == "*" || DeviceName::IsJobName(text);
}

bool ParsePart(std::string_view text, DeviceName& name) {
  const std::vector<std::string_view> words = absl::StrSplit(text, ':');
  const std::string_view key = words[0];
  if (key == "device" && (words.size() == 2 || words.size() == 3)) {
    if (!ParseWord(words[1], name.type)) return false;
    if (name.type == "cpu" || name.type == "gpu") absl::AsciiStrToUpper(&*name.type);
    return words.size() == 2 || ParseNumber(words[2], name.index);
  }
  if (words.size() != 2) return false;
  if (key == "job") return ParseWord(words[1], name.job);
  if (key == "replica") return ParseNumber(words[1], name.replica);
  if (key == "task") return ParseNumber(words[1], name.task);
  name.type = absl::AsciiStrToUpper(key);
  return (name.type == "CPU" || name.type == "GPU") && ParseNumber(words[1], name.index);
}

template <typename T>
bool Agree(const std::optional<T>& a, const std::optional<T>& b) {
  return !a || !b || a == b;
}

}  // namespace

bool DeviceName::IsJobName(std::string_view text) {
  return !text.empty() && absl::ascii_isalpha(text[0]) &&
         std::ranges::all_of(text, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
}

DeviceName DeviceName::Parse(std::string_view text) {
  DeviceName name;
  for (const std::string_view part : absl::StrSplit(text, '/', absl::SkipEmpty())) {
    Require(ParsePart(part, name), "Malformed device specification '", text, "'");
  }
  return name;
}

bool DeviceName::IsCompatibleWith(const DeviceName& other) const {
  return Agree(job, other.job) && Agree(replica, other.replica) && Agree(task, other.task) &&
         Agree(type, other.type) && Agree(index, other.index);
}

DeviceName DeviceName::WithDefaults(const DeviceName& defaults) const {
  return {job ? job : defaults.job, replica ? replica : defaults.replica,
          task ? task : defaults.task, type ? type : defaults.type, index ? index : defaults.index};
}

std::string DeviceName::ToString() const {
  std::string text;
  if (job) absl::StrAppend(&text, "/job:", *job);
  if (replica) absl::StrAppend(&text, "/replica:", *replica);
  if (task) absl::StrAppend(&text, "/task:", *task);
  if (type || index) {
    absl::StrAppend(&text, "/device:", type.value_or("*"), ":", index ? absl::StrCat(*index) : "*");
  }
  return text;
}

}  // namespace headrace
