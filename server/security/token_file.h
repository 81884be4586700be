#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace headrace {

// Throws INVALID_ARGUMENT, without quoting the token, unless it can travel in a header.
void CheckToken(std::string_view token);

// Bearer tokens, one on each line that is not blank. The file is read again
// when it is used after a second or more. If that fails, the tokens stay as they were. Thread-safe.
class TokenFile {
 public:
  // Throws unless the file has a token.
  explicit TokenFile(std::string path);

  std::string First();
  // Takes the value of an `authorization` header.
  bool Accepts(std::string_view header);

 private:
  void Refresh();

  const std::string path_;
  std::mutex mutex_;
  std::vector<std::string> tokens_;
  std::chrono::steady_clock::time_point read_at_ = std::chrono::steady_clock::now();
  bool broken_ = false;
};

}  // namespace headrace
