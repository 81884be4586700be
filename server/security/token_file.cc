#include "server/security/token_file.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "absl/log/absl_log.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "kernels/core/error.h"
#include "server/sockets/introductions.h"

namespace headrace {
namespace {

std::vector<std::string> ReadTokens(const std::string& path) {
  std::ifstream file(path);
  if (!file) Throw(absl::ErrnoToStatus(errno, "Cannot read the token file " + path));
  std::vector<std::string> tokens;
  int number = 0;
  for (std::string line; std::getline(file, line);) {
    const std::string_view token =
        absl::StripAsciiWhitespace(absl::StripPrefix(line, "\xEF\xBB\xBF"));
    ++number;
    if (token.empty()) continue;
    const absl::Status status = Catch([&] { CheckToken(token); });
    Require(status.ok(), "Line ", number, " of ", path, ": ", status.message());
    tokens.emplace_back(token);
  }
  Require(!tokens.empty(), "The token file ", path, " has no token");
  return tokens;
}

}  // namespace

void CheckToken(std::string_view token) {
  constexpr size_t kMaxBytes = 4096;
  Require(token.size() <= kMaxBytes && std::ranges::all_of(token, absl::ascii_isgraph),
          "A token must be at most ", kMaxBytes, " printable ASCII characters, without spaces");
}

TokenFile::TokenFile(std::string path) : path_(std::move(path)), tokens_(ReadTokens(path_)) {}

void TokenFile::Refresh() {
  const auto now = std::chrono::steady_clock::now();
  if (now - read_at_ < std::chrono::seconds(1)) return;
  read_at_ = now;
  const absl::Status status = Catch([&] { tokens_ = ReadTokens(path_); });
  if (!std::exchange(broken_, !status.ok()) && broken_) {
    ABSL_LOG(ERROR) << status.message() << ". The earlier tokens stay in use";
  }
}

std::string TokenFile::First() {
  const std::scoped_lock lock(mutex_);
  Refresh();
  return tokens_.front();
}

bool TokenFile::Accepts(std::string_view header) {
  constexpr std::string_view kScheme = "Bearer ";
  if (!absl::StartsWithIgnoreCase(header, kScheme)) return false;
  const std::scoped_lock lock(mutex_);
  Refresh();
  return std::ranges::count_if(tokens_, [&](const std::string& token) {
           return IsSameSecret(token, header.substr(kScheme.size()));
         }) > 0;
}

}  // namespace headrace
